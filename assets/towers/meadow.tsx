<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="meadow.png" width="128" height="112"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="grass"/>
 <tile id="2" type="grass"/>
 <tile id="3" type="grass"/>
 <tile id="4" type="tree"/>
 <tile id="5" type="tree"/>
 <tile id="6" type="rock"/>
 <tile id="7" type="bush"/>
 <tile id="8" type="road"/>
 <tile id="9" type="road"/>
 <tile id="10" type="road"/>
 <tile id="11" type="road"/>
 <tile id="12" type="road"/>
 <tile id="13" type="road"/>
 <tile id="14" type="road"/>
 <tile id="15" type="road"/>
 <tile id="16" type="road"/>
 <tile id="17" type="road"/>
 <tile id="18" type="road"/>
 <tile id="19" type="road"/>
 <tile id="20" type="road"/>
 <tile id="21" type="road"/>
 <tile id="22" type="road"/>
 <tile id="23" type="road"/>
 <tile id="24" type="water">
  <animation>
   <frame tileid="24" duration="600"/>
   <frame tileid="40" duration="600"/>
  </animation>
 </tile>
 <tile id="25" type="water">
  <animation>
   <frame tileid="25" duration="600"/>
   <frame tileid="41" duration="600"/>
  </animation>
 </tile>
 <tile id="26" type="water">
  <animation>
   <frame tileid="26" duration="600"/>
   <frame tileid="42" duration="600"/>
  </animation>
 </tile>
 <tile id="27" type="water">
  <animation>
   <frame tileid="27" duration="600"/>
   <frame tileid="43" duration="600"/>
  </animation>
 </tile>
 <tile id="28" type="water">
  <animation>
   <frame tileid="28" duration="600"/>
   <frame tileid="44" duration="600"/>
  </animation>
 </tile>
 <tile id="29" type="water">
  <animation>
   <frame tileid="29" duration="600"/>
   <frame tileid="45" duration="600"/>
  </animation>
 </tile>
 <tile id="30" type="water">
  <animation>
   <frame tileid="30" duration="600"/>
   <frame tileid="46" duration="600"/>
  </animation>
 </tile>
 <tile id="31" type="water">
  <animation>
   <frame tileid="31" duration="600"/>
   <frame tileid="47" duration="600"/>
  </animation>
 </tile>
 <tile id="32" type="water">
  <animation>
   <frame tileid="32" duration="600"/>
   <frame tileid="48" duration="600"/>
  </animation>
 </tile>
 <tile id="33" type="water">
  <animation>
   <frame tileid="33" duration="600"/>
   <frame tileid="49" duration="600"/>
  </animation>
 </tile>
 <tile id="34" type="water">
  <animation>
   <frame tileid="34" duration="600"/>
   <frame tileid="50" duration="600"/>
  </animation>
 </tile>
 <tile id="35" type="water">
  <animation>
   <frame tileid="35" duration="600"/>
   <frame tileid="51" duration="600"/>
  </animation>
 </tile>
 <tile id="36" type="water">
  <animation>
   <frame tileid="36" duration="600"/>
   <frame tileid="52" duration="600"/>
  </animation>
 </tile>
 <tile id="37" type="water">
  <animation>
   <frame tileid="37" duration="600"/>
   <frame tileid="53" duration="600"/>
  </animation>
 </tile>
 <tile id="38" type="water">
  <animation>
   <frame tileid="38" duration="600"/>
   <frame tileid="54" duration="600"/>
  </animation>
 </tile>
 <tile id="39" type="water">
  <animation>
   <frame tileid="39" duration="600"/>
   <frame tileid="55" duration="600"/>
  </animation>
 </tile>
</tileset>
