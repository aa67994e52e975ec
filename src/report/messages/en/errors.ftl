## Errors. The library has the rest in English.

at-line = line { $line }: { $cause }
unread-column = the column '{ $name }' is not read; a table is read by one column each of sfen, id, stated, solution, expect, title and composer
