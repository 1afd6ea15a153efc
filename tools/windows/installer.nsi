; Installs for one user, so it needs no administrator. build.py defines VERSION, BUILD_DIRECTORY and INSTALLER.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name "Card Table"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Card Table"

!define PROGRAM "$INSTDIR\Card Table.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\CardTable"
!define RUNNING "Card Table is running. Close it, and then choose Retry."

!include LogicLib.nsh
!include MUI2.nsh
!include "${BUILD_DIRECTORY}\qt.nsh" ; bundle.spec writes it, to define QT_NOTICE
!define MUI_ICON "${BUILD_DIRECTORY}\cardtable.ico"
!define MUI_UNICON "${BUILD_DIRECTORY}\cardtable.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Card Table ${VERSION} for you alone. It needs no administrator.\
    $\r$\n$\r$\n${QT_NOTICE} The licences are installed with the program, in the folder named licences."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Card Table. Your deals and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${RUNNING}" /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit ; Abort would leave the progress page standing still
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed, since the user may have saved deals beside it.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\cardtable.exe"
    !insertmacro WaitUntilClosed "$INSTDIR\cardtable-solver.exe"
    ${If} ${FileExists} "${PROGRAM}"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
    Delete "${PROGRAM}"
    Delete "$INSTDIR\cardtable.exe"
    Delete "$INSTDIR\cardtable-solver.exe"
    Delete "$INSTDIR\prompt.cmd"
!macroend

; It joins "Open with", and becomes the default only where no program is.
!macro AddType SUFFIX DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\CardTable.${SUFFIX}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\CardTable.${SUFFIX}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\CardTable.${SUFFIX}\shell\open" "FriendlyAppName" "Card Table"
    WriteRegStr HKCU "${CLASSES}\CardTable.${SUFFIX}\shell\open\command" "" '"${PROGRAM}" "%1"'
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "CardTable.${SUFFIX}" ""
    ReadRegStr $0 HKCR ".${SUFFIX}" ""
    ${If} $0 == ""
        WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "CardTable.${SUFFIX}"
    ${EndIf}
!macroend

!macro RemoveType SUFFIX
    DeleteRegKey HKCU "${CLASSES}\CardTable.${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "CardTable.${SUFFIX}"
    ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
    ${If} $0 == "CardTable.${SUFFIX}"
        DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}" ""
    ${EndIf}
!macroend

!macro AnnounceTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveProgram ; an older version's libraries must not mix with these
    SetOutPath "$INSTDIR\licences"
    File "${BUILD_DIRECTORY}\licences\*"
    SetOutPath "$INSTDIR"
    File /r "${BUILD_DIRECTORY}\frozen\cardtable\*"
    File prompt.cmd
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; where the shortcuts start
    CreateShortcut "$SMPROGRAMS\Card Table.lnk" "${PROGRAM}"
    CreateShortcut "$SMPROGRAMS\Card Table Command Prompt.lnk" "$SYSDIR\cmd.exe" '/k call "$INSTDIR\prompt.cmd"'

    !insertmacro AddType pbn "Bridge deals (PBN)"
    !insertmacro AddType lin "Bridge deals (LIN)"
    !insertmacro AnnounceTypes

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Card Table"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR" ; only if it is empty
    Delete "$SMPROGRAMS\Card Table.lnk"
    Delete "$SMPROGRAMS\Card Table Command Prompt.lnk"
    !insertmacro RemoveType pbn
    !insertmacro RemoveType lin
    !insertmacro AnnounceTypes
    DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
