#include "core/formats/ldtk/ldtk_project_builder.h"

#include "core/base/strings.h"
#include "core/formats/ldtk/ldtk_definitions.h"
#include "core/io/file_links.h"

namespace warren {
namespace {

using namespace map_json;

// Default values for the keys that LDtk's schema requires.
constexpr const char* projectDefaults = R"({
  "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
                 "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3", "url": "https://ldtk.io"},
  "jsonVersion": "1.5.3", "appBuildId": 0, "nextUid": 1, "identifierStyle": "Free", "worldGridWidth": 256,
  "worldGridHeight": 256, "defaultLevelWidth": 256, "defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0,
  "defaultEntityWidth": 16, "defaultEntityHeight": 16, "bgColor": "#191B20", "defaultLevelBgColor": "#202329",
  "minifyJson": true, "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
  "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Level_%idx", "flags": [],
  "defs": {"layers": [], "entities": [], "tilesets": [], "enums": [], "externalEnums": [], "levelFields": []}})";

constexpr const char* layerDefaults = R"({
  "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": true,
  "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0,
  "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
  "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
  "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0})";

constexpr const char* entityDefaults = R"({
  "tags": [], "exportToToc": false, "allowOutOfBounds": true, "resizableX": true, "resizableY": true,
  "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.1, "lineOpacity": 1, "hollow": true, "color": "#5AA9F5",
  "renderMode": "Rectangle", "showName": true, "tilesetId": null, "tileRenderMode": "Stretch", "tileRect": null,
  "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0,
  "pivotY": 0, "fieldDefs": []})";

constexpr const char* fieldDefaults = R"({
  "isArray": false, "canBeNull": true, "editorDisplayMode": "Hidden", "editorDisplayScale": 1,
  "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false, "editorShowInWorld": true,
  "editorCutLongValues": true, "useForSmartColor": false, "exportToToc": false, "searchable": false,
  "symmetricalRef": false, "autoChainRef": false, "allowOutOfLevelRef": true, "allowedRefs": "Any",
  "allowedRefTags": []})";

constexpr const char* tilesetDefaults =
    R"({"spacing": 0, "padding": 0, "tags": [], "enumTags": [], "customData": [], "savedSelections": []})";

constexpr const char* ruleDefaults = R"({
  "alpha": 1, "invalidated": false, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
  "tileXOffset": 0, "tileYOffset": 0, "tileRectsIds": []})";

constexpr const char* ruleGroupDefaults =
    R"({"biomeRequirementMode": 0, "requiredBiomeValues": [], "usesWizard": false})";

/// Adds the missing keys of `defaultsJson` to each item of the array `parent[key]`.
Json::array_t& fillDefaults(Json& parent, const char* key, const char* defaultsJson) {
    const Json defaults = Json::parse(defaultsJson);
    Json& array = parent[key] = getArray(parent, key);
    for (Json& item : array)
        item.insert(defaults.begin(), defaults.end());
    return array.get_ref<Json::array_t&>();
}

/// Since LDtk 1.0, definitions have only gained keys, except that "tileRectsIds" replaced a rule's "tileIds".
void migrateToVersion15(Json& defs) {
    fillDefaults(defs, "levelFields", fieldDefaults);
    for (Json& entity : fillDefaults(defs, "entities", entityDefaults))
        fillDefaults(entity, "fieldDefs", fieldDefaults);
    for (Json& layer : fillDefaults(defs, "layers", layerDefaults)) {
        fillDefaults(layer, "intGridValues", R"({"groupUid": 0})");
        for (Json& group : fillDefaults(layer, "autoRuleGroups", ruleGroupDefaults)) {
            for (Json& rule : fillDefaults(group, "rules", ruleDefaults)) {
                rule["tileRectsIds"] = getRuleTileChoices(rule);
                rule.erase("tileIds");
            }
        }
    }
}

} // namespace

LdtkProjectBuilder::LdtkProjectBuilder(const LdtkProject* source, int gridSize, const std::filesystem::path& directory)
    : root(Json::parse(projectDefaults)), gridSize_(gridSize) {
    root["defaultGridSize"] = gridSize;
    if (source) {
        Json sourceJson = Json::parse(source->json);
        if (getString(sourceJson, "jsonVersion") < "1.5") {
            migrateToVersion15(sourceJson["defs"]);
            sourceJson.erase("jsonVersion");
            sourceJson.erase("__header__");
        }
        root.update(sourceJson, true);
        rewriteLdtkPaths(root["defs"],
                         [&](const auto& path) { return makeRelativeLink(pathFromUtf8(path), directory); });
    }
    // Clear customCommands, which LDtk would run whenever the exported project is saved.
    root["customCommands"] = root["worlds"] = Json::array();
    root.update({{"worldLayout", "Free"}, {"externalLevels", false}, {"tutorialDesc", nullptr}});
    Json::array_t flags = getArray(root, "flags");
    std::erase(flags, "MultiWorlds");
    std::erase(flags, "ExportOldTableOfContentData");
    root["flags"] = flags;
    for (const Json& layer : getArray(root["defs"], "layers"))
        layerNames_.insert(getString(layer, "identifier"));
    for (const Json& entity : getArray(root["defs"], "entities")) {
        entityIndices_.emplace(getString(entity, "identifier"), entityNames_.size());
        entityNames_.insert(getString(entity, "identifier"));
    }
}

int LdtkProjectBuilder::allocateUid() {
    const int uid = getInt(root, "nextUid");
    root["nextUid"] = uid + 1;
    return uid;
}

std::string LdtkProjectBuilder::makeIdentifier(std::string_view name, std::set<std::string>& usedNames) {
    std::string base;
    for (const unsigned char character : name)
        if (const bool isValid = character < 128 && std::isalnum(character) != 0; isValid || !base.ends_with('_'))
            base += isValid ? static_cast<char>(character) : '_';
    if (base.empty() || base == "_")
        base = "Unnamed";
    if (std::isdigit(base.front()) != 0)
        base.insert(0, "_");
    std::string identifier = base;
    for (std::size_t number = usedNames.size(); !usedNames.insert(identifier).second; ++number)
        identifier = std::format("{}_{}", base, number);
    return identifier;
}

Json LdtkProjectBuilder::makeDefinition(const char* defaults, const std::string& name,
                                        std::set<std::string>& usedNames) {
    Json definition = Json::parse(defaults);
    definition.update({{"identifier", makeIdentifier(name, usedNames)}, {"doc", name}, {"uid", allocateUid()}});
    return definition;
}

Json LdtkProjectBuilder::addLayer(const std::string& name, const char* type, const MapLayer& prototype,
                                  int tilesetUid) {
    Json layer = makeDefinition(layerDefaults, name, layerNames_);
    const bool isIntGrid = type == std::string_view("IntGrid");

    layer.update({{"__type", type}, {"type", type}, {"displayOpacity", prototype.opacity}});
    layer["gridSize"] = isIntGrid ? prototype.cellSize.x : gridSize_;
    if (type == std::string_view("Tiles"))
        layer["tilesetDefUid"] = tilesetUid;
    if (isIntGrid)
        for (const auto& [value, valueInfo] : prototype.intGridDefinition->values)
            layer["intGridValues"].push_back({{"value", value},
                                              {"color", valueInfo.colour},
                                              {"groupUid", 0},
                                              {"identifier", valueInfo.name.empty() ? Json() : Json(valueInfo.name)}});
    Json& layers = root["defs"]["layers"];
    return *layers.insert(layers.begin(), layer);
}

void LdtkProjectBuilder::addTileset(const char* name, int uid, const std::string& imagePath, Int2 size) {
    Json& tileset = root["defs"]["tilesets"].emplace_back(Json::parse(tilesetDefaults));
    tileset.update({{"identifier", name}, {"uid", uid}, {"relPath", imagePath}, {"tileGridSize", gridSize_}});
    tileset.update({{"pxWid", size.x}, {"pxHei", size.y}});
    tileset.update({{"__cWid", size.x / gridSize_}, {"__cHei", size.y / gridSize_}});
}

Json& LdtkProjectBuilder::getOrAddEntityDefinition(const MapObject& object) {
    Json& entities = root["defs"]["entities"];
    const auto [entry, isNew] = entityIndices_.try_emplace(object.getClassName(), entities.size());
    if (isNew)
        entities.emplace_back(makeDefinition(entityDefaults, object.getClassName(), entityNames_))
            .update({{"width", gridSize_}, {"height", gridSize_}});
    return entities[entry->second];
}

const Json& LdtkProjectBuilder::getOrAddField(Json& definitions, const MapField& field) {
    // The type names in a field instance and in its definition. Other types are written as strings.
    static const std::map<FieldType, std::pair<const char*, const char*>> typeNames{
        {FieldType::Integer, {"Int", "F_Int"}},  {FieldType::Float, {"Float", "F_Float"}},
        {FieldType::Bool, {"Bool", "F_Bool"}},   {FieldType::File, {"FilePath", "F_Path"}},
        {FieldType::Cell, {"Point", "F_Point"}}, {FieldType::Reference, {"EntityRef", "F_EntityRef"}}};
    const auto found = typeNames.find(field.type);
    const auto [instanceType, definitionType] =
        found == typeNames.end() ? std::pair("String", "F_String") : found->second;
    return getOrAddTypedField(definitions, field.name, instanceType, definitionType);
}

const Json& LdtkProjectBuilder::getOrAddTileField(Json& definitions, int tilesetUid) {
    Json& field = getOrAddTypedField(definitions, "picture", "Tile", "F_Tile");
    field["tilesetUid"] = tilesetUid;
    field["editorDisplayMode"] = "EntityTile";
    return field;
}

Json& LdtkProjectBuilder::getOrAddTypedField(Json& definitions, const std::string& name, const char* instanceType,
                                             const char* definitionType) {
    for (Json& existing : definitions)
        if (getString(existing, "doc") == name && getString(existing, "__type") == instanceType)
            return existing;
    std::set<std::string> usedNames;
    for (const Json& existing : definitions)
        usedNames.insert(getString(existing, "identifier"));
    Json& definition = definitions.emplace_back(makeDefinition(fieldDefaults, name, usedNames));
    definition.update({{"__type", instanceType}, {"type", definitionType}});
    return definition;
}

} // namespace warren
