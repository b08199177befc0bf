# YATZ, a dice game for one player, to the rules of Howard Owen's YATZ 9816 (2005).
# After a change, make the tape again:
#   ts2068 tokenize tapes/yatz.bas -o tapes/yatz.tap --line 1
#
# d() are the dice and h() tells which are hidden. s() are the slots' scores, each -1 while empty,
# and o$ has the number of each open slot as a character.
# A jump costs time for every line above its target, so the busiest routines come first.

   1 REM YATZ, after YATZ 9816 by Howard Owen
   2 GO TO 5000

 100 REM Wait for a key or the joystick: its code k, and the move m of -1, 0 or 1
 110 LET k=PEEK lastkey: IF k THEN POKE lastkey,0: GO TO 150
 120 LET j=STICK (1,1)+STICK (1,2)+16*(STICK (2,1)+STICK (2,2)): IF j=oldj THEN GO TO 110
# The stick stands for the arrows, codes 8 to 11, and its button for the key in `fire`.
 130 LET oldj=j: LET k=(11 AND j=1)+(10 AND j=2)+(8 AND j=4)+(9 AND j=8)+(fire AND j=16)
 150 IF k>96 THEN LET k=k-32
# 8 or 5, with or without CAPS SHIFT. With a PC's Shift they are * and %.
 160 LET m=(k=9 OR k=56 OR k=42)-(k=8 OR k=53 OR k=37)
 170 IF k=CODE "Q" THEN GO TO 9999
 180 RETURN

 200 REM Show die i
 210 PRINT PAPER 7;INK 0;AT 1,5*i-4;f$(d(i),1);AT 2,5*i-4;f$(d(i),2);AT 3,5*i-4;f$(d(i),3): RETURN

 250 REM Hide the die at the cursor, or show it again
 260 LET h(die)=NOT h(die): LET hidden=hidden+2*h(die)-1
 270 IF h(die) THEN PRINT PAPER 0;AT 1,5*die-4;"   ";AT 2,5*die-4;"   ";AT 3,5*die-4;"   ": RETURN
 280 LET i=die: GO TO 210

 300 REM Move the underline by m
 310 IF die+m<1 OR die+m>5 THEN BEEP .05,-12: RETURN
 320 PRINT AT 5,5*die-4;"   ";INK 6;AT 5,5*(die+m)-4;u$: LET die=die+m: RETURN

 400 REM Show the name of the slot, in inverse if v is 1
 410 PRINT PAPER 7;INK 0;INVERSE v;AT y(slot),1+(12 AND slot>6);n$(slot, TO w(slot)): RETURN

 450 REM Go by m to the next open slot, which is at place p in o$
 460 LET p=p+m: IF p<1 OR p>LEN o$ THEN LET p=p-m*LEN o$
 470 LET slot=CODE o$(p): LET v=1: GO TO 410

 500 REM Throw the hidden dice, for roll r
 510 FOR i=1 TO 5
 520 IF h(i) THEN LET d(i)=1+INT (6*RND): LET h(i)=0: GO SUB 210: BEEP .02,12+d(i)
 530 NEXT i: LET hidden=0: PRINT AT 2,26;"Roll ";r: RETURN

1000 REM A turn
1010 PRINT #0;AT 0,0;"Arrows move    SPACE hides a die";AT 1,0;"ENTER,R roll  S scores   Q quits";
1020 LET h(1)=1: LET h(2)=1: LET h(3)=1: LET h(4)=1: LET h(5)=1: LET fire=CODE " "
1030 LET die=1: LET m=0: GO SUB 320: LET r=1: GO SUB 500
1040 GO SUB 110: IF m THEN GO SUB 310: GO TO 1040
1050 IF k=CODE " " THEN GO SUB 260: GO TO 1040
1060 IF k=CODE "S" OR (k=13 OR k=11) AND NOT hidden THEN GO TO 1100
1070 IF k<>13 AND k<>11 AND k<>CODE "R" OR NOT hidden THEN GO TO 1040
1080 LET r=r+1: GO SUB 500: IF r<3 THEN GO TO 1040
1090 BEEP .15,0

1100 REM Choose a slot
1110 PRINT AT 5,5*die-4;"   ": FOR i=1 TO 5 AND hidden: IF h(i) THEN GO SUB 210
1120 NEXT i: GO SUB 2000
# A YATZ that has scored is open to another. Only Chance can come after it.
1125 IF pairs=10 AND s(12)>0 THEN LET o$=o$( TO LEN o$-(s(13)<0))+CHR$ 12+(CHR$ 13 AND s(13)<0)
1130 LET p=1: GO SUB 470: LET fire=13
1140 PRINT #0;AT 0,0;"Arrows choose a slot            ";AT 1,0;"ENTER fills it           Q quits";
1150 PRINT AT 2,26;"Score "
1160 GO SUB 110: IF k=13 THEN GO TO 1200
# Down and up, which are 6 and 7, move too.
1170 IF NOT m THEN LET m=(k=10 OR k=54)-(k=11 OR k=55)
1180 IF m THEN LET v=0: GO SUB 410: GO SUB 460
1190 GO TO 1160

1200 REM Fill it
1210 GO SUB 2100
1220 LET o$=o$( TO p-1)+o$(p+1 TO ): IF pairs=10 AND s(12)>0 AND slot<>12 THEN GO SUB 1300
1230 LET s(slot)=points+(s(slot) AND s(slot)>0): LET v=0: GO SUB 410
1240 LET s$=STR$ s(slot): PRINT PAPER 7;INK 1;AT y(slot),11+(21 AND slot>6)-LEN s$;s$: BEEP .03,24 AND points
1250 IF LEN o$ THEN GO TO 1010
1260 GO TO 3000

1300 REM Close the YATZ that was opened again and not taken
1310 LET p=LEN o$-(o$(LEN o$)=CHR$ 13): LET o$=o$( TO p-1)+o$(p+1 TO ): RETURN

2000 REM Look at the dice. t$ marks the faces that are there
2010 LET a=d(1): LET b=d(2): LET c=d(3): LET d=d(4): LET e=d(5): LET sum=a+b+c+d+e
2020 LET t$="......": LET t$(a)="x": LET t$(b)="x": LET t$(c)="x": LET t$(d)="x": LET t$(e)="x"
# Three alike make 3 equal pairs, a full house 4, four alike 6 and five alike 10.
2030 LET pairs=(a=b)+(a=c)+(a=d)+(a=e)+(b=c)+(b=d)+(b=e)+(c=d)+(c=e)+(d=e): RETURN

2100 REM The points that those dice give in the slot
2110 IF slot<7 THEN LET points=slot*((a=slot)+(b=slot)+(c=slot)+(d=slot)+(e=slot)): RETURN
2120 GO TO 2060+10*slot
2130 LET points=sum AND pairs>=3: RETURN
2140 LET points=sum AND pairs>=6: RETURN
2150 LET points=25 AND pairs=4: RETURN
2160 LET points=30 AND (t$( TO 4)="xxxx" OR t$(2 TO 5)="xxxx" OR t$(3 TO )="xxxx"): RETURN
2170 LET points=40 AND (t$="xxxxx." OR t$=".xxxxx"): RETURN
2180 LET points=50 AND pairs=10: RETURN
2190 LET points=sum: RETURN

3000 REM The totals
3010 LET upper=0: FOR i=1 TO 6: LET upper=upper+s(i): NEXT i
3020 LET lower=0: FOR i=7 TO 13: LET lower=lower+s(i): NEXT i
3030 LET bonus=35 AND upper>=63: LET grand=upper+bonus+lower
3040 PRINT AT 2,26;"      ";AT 16,8;"Upper Total";TAB 24-LEN STR$ upper;upper
3050 PRINT AT 17,8;"Bonus";TAB 24-LEN STR$ bonus;bonus
3060 PRINT AT 18,8;"Lower Total";TAB 24-LEN STR$ lower;lower
3070 PRINT AT 19,24-LEN STR$ grand;grand;INK 6;FLASH 1;AT 19,8;"Grand Total"
3080 GO TO 9999

5000 REM Set up
5010 BORDER 1: PAPER 1: INK 7: BRIGHT 1: CLS: RANDOMIZE
5020 LET k=0: LET m=0: LET die=1: LET i=0: LET j=0: LET oldj=0: LET lastkey=23560: POKE lastkey,0
5030 DIM d(5): DIM h(5): DIM s(13): DIM y(13): DIM w(13): DIM n$(13,15): DIM f$(6,3,3)
5040 RESTORE 6000: FOR i=0 TO 7: READ j: POKE USR "a"+i,j: NEXT i
5050 FOR i=1 TO 6: READ f$(i,1),f$(i,2),f$(i,3): NEXT i
5060 FOR i=0 TO 20 STEP 5: PRINT AT 0,i;"\ .\..\..\..\. ";AT 4,i;"\ '\''\''\''\' "
5070 PRINT AT 1,i;"\ :   \: ";AT 2,i;"\ :   \: ";AT 3,i;"\ :   \: ": NEXT i
5080 PRINT PAPER 7;AT 6,0,,,,,,,,,,,,,,,,,,
5090 LET v=0: LET o$="": FOR i=1 TO 13: READ u$: LET n$(i)=u$: LET w(i)=LEN u$: LET y(i)=i+(6 AND i<7)
5100 LET s(i)=-1: LET o$=o$+CHR$ i: LET slot=i: GO SUB 410: NEXT i
5110 PRINT INK 5;AT 21,1;"After Howard Owen's YATZ 9816"
5120 LET u$="\''\''\''": GO TO 1010

6000 REM A pip, the faces and the slots
6010 DATA 0,60,126,126,126,126,60,0
6020 DATA ""," \a","", "  \a","","\a", "  \a"," \a","\a"
6030 DATA "\a \a","","\a \a", "\a \a"," \a","\a \a", "\a \a","\a \a","\a \a"
6040 DATA "Ones","Twos","Threes","Fours","Fives","Sixes"
6050 DATA "Three of a Kind","Four of a Kind","Full House","Small Straight","Large Straight","YATZ","Chance"

9999 REM The end
