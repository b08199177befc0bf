10 CLS
# key V
# key CAPS+9
# key ENTER
# wait 20
# key P
