10 CLS: LET b$="abcde": LET b$()="xy": PRINT b$;".";LEN b$
