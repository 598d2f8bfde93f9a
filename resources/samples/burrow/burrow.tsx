<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="burrow" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="burrow.png" width="128" height="64"/>
 <tile id="18" type="ladder"/>
 <tile id="19" type="platform"/>
 <tile id="20" type="water"/>
 <tile id="21" type="water"/>
</tileset>
