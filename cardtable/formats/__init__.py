"""File format readers and writers. `reading` and `writing` are the entry points; `registry` lists the formats."""
