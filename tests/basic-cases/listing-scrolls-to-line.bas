10 REM a line that is long enough to take two rows
20 REM a line that is long enough to take two rows
30 REM a line that is long enough to take two rows
40 REM a line that is long enough to take two rows
50 REM a line that is long enough to take two rows
60 REM a line that is long enough to take two rows
70 REM a line that is long enough to take two rows
80 REM a line that is long enough to take two rows
90 REM a line that is long enough to take two rows
100 REM a line that is long enough to take two rows
110 REM a line that is long enough to take two rows
120 REM a line that is long enough to take two rows
130 REM a line that is long enough to take two rows
140 REM a line that is long enough to take two rows
# key 1
# key 2
# key 5
# key P
# key ENTER
# wait 200
