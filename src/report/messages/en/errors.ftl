## Errors. The library has the rest in English.

at-line = line { $line }: { $cause }
