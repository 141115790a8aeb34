<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="6" columns="6">
 <image source="tiles.png" width="48" height="8"/>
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
</tileset>
