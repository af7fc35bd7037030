<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="10" tileheight="6" tilecount="2" columns="0" objectalignment="bottom">
 <tile id="2" type="chest">
  <properties>
   <property name="gold" type="int" value="1"/>
   <property name="locked" type="bool" value="false"/>
   <property name="wood" value="oak"/>
  </properties>
  <image width="10" height="6" source="../sky.png"/>
 </tile>
 <tile id="5">
  <image width="6" height="4" source="../bird.png"/>
 </tile>
</tileset>
