<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="11" columns="11">
 <image source="tiles.png" width="88" height="8"/>
 <tile id="0" type="grass">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="1" type="earth">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="2" type="plank">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="slope">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,0 8,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="slope">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,4 8,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="slope">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,4 8,0 8,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="earth">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="10" type="earth">
  <properties>
   <property name="collision_layer" type="int" value="0"/>
  </properties>
 </tile>
</tileset>
