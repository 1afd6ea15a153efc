@rem For the Start menu's Card Table Command Prompt. The user's own PATH is never changed.
@set "PATH=%~dp0;%PATH%"
@cd /d "%USERPROFILE%"
@cardtable --help
