<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="9000">
 <general>
  <mode>real</mode>
  <gametype>Holdem NL €0.50/€1</gametype>
  <tablename>Larch, 900000001</tablename>
  <tablecurrency>EUR</tablecurrency>
  <currency>GBP</currency>
  <nickname>Ann</nickname>
 </general>
 <game gamecode="9000000001">
  <general>
   <startdate>01-Mar-2024 20:00:00</startdate>
   <players>
    <player seat="1" name="Ann" chips="€1,100.50" dealer="1" win="€10.70" bet="€4"/>
    <player seat="3" name="Bo" chips="€100" dealer="0" win="€0" bet="€0.50"/>
    <player seat="5" name="Zoé &amp; co" chips="€80" dealer="0" win="€0" bet="€3"/>
    <player seat="6" name="Dee" chips="€60" dealer="0" win="€0" bet="€3.50"/>
    <player seat="8" name="Eli" chips="€40" dealer="0" win="€0" bet="€0"/>
   </players>
  </general>
  <round no="0">
   <action no="3" player="Dee" type="2" sum="€1.50"/>
   <action no="1" player="Bo" type="1" sum="€0.50"/>
   <action no="2" player="Zoé &amp; co" type="2" sum="€1"/>
   <action no="4" player="Eli" type="8" sum="€0"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Ann">HA H10</cards>
   <action no="6" player="Ann" type="23" sum="€3"/>
   <cards type="Pocket" player="Bo">X X</cards>
   <action no="7" player="Bo" type="0" sum="€0"/>
   <action no="8" player="Zoé &amp; co" type="3" sum="€2"/>
   <action no="5" player="Dee" type="4" sum="€0"/>
   <action no="9" player="Dee" type="3" sum="€2"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">DK C7 S2</cards>
   <action no="12" player="Ann" type="5" sum="€1"/>
   <action no="10" player="Zoé &amp; co" type="4" sum="€0"/>
   <action no="13" player="Zoé &amp; co" type="0" sum="€0"/>
   <action no="11" player="Dee" type="4" sum="€0"/>
   <action no="14" player="Dee" type="0" sum="€0"/>
  </round>
 </game>
</session>
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="9001">
 <general>
  <gametype>Holdem NL</gametype>
  <tablename>Twister €1, 900000077</tablename>
  <tournamentname>Twister €1</tournamentname>
  <currency>EUR</currency>
 </general>
 <game gamecode="9000000002">
  <general>
   <startdate>2024-03-01 20:01:00</startdate>
   <players><player seat="3" name="Ann" chips="1.500" dealer="1" win="1.000" bet="500"/><player seat="8" name="Bo" chips="500" dealer="0" win="0" bet="500"/></players>
  </general>
  <round no="0"><action no="1" player="Ann" type="15" sum="5"/><action no="2" player="Bo" type="15" sum="5"/><action no="3" player="Ann" type="1" sum="10"/><action no="4" player="Bo" type="2" sum="20"/></round>
  <round no="1"><cards type="Pocket" player="Ann">C9 D9</cards><action no="5" player="Ann" type="23" sum="1.495"/><cards type="Pocket" player="Bo">SA D4</cards><action no="6" player="Bo" type="7" sum="475"/></round>
  <round no="2"><cards type="Flop" player="">DK C7 S2</cards></round>
  <round no="3"><cards type="Turn" player="">H6</cards></round>
  <round no="4"><cards type="River" player="">D3</cards></round>
 </game>
