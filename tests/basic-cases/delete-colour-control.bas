10 CLS
# key Y
# key CAPS+3
# key CAPS+0
