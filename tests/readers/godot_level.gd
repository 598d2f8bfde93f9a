# Loads res://level.glb, casts a ray down from each spawn, and queries a path from start to goal.
extends SceneTree

var level
var frame_count = 0


func _initialize():
	level = load("res://level.glb").instance()
	root.add_child(level)


func find_nodes_by_prefix(node, prefix):
	var matches = [node] if node.name.begins_with(prefix) else []
	for child in node.get_children():
		matches += find_nodes_by_prefix(child, prefix)
	return matches


func _iteration(_delta):
	frame_count += 1
	if frame_count < 3:
		return false
	var grounded_count = 0
	var spawns = find_nodes_by_prefix(level, "spawn_")
	for spawn in spawns:
		var position = spawn.global_transform.origin
		var hit = root.world.direct_space_state.intersect_ray(position + Vector3.UP * 0.3, position + Vector3.DOWN * 0.3)
		if hit and hit.normal.y > 0.7:
			grounded_count += 1
	print("rooms %d doors %d spawns %d" % [find_nodes_by_prefix(level, "room_").size(), find_nodes_by_prefix(level, "door_").size(), spawns.size()])
	print("grounded %d" % grounded_count)

	var navigation = Navigation.new()
	root.add_child(navigation)
	navigation.navmesh_add(find_nodes_by_prefix(level, "walkable")[0].navmesh, Transform())
	var goal = find_nodes_by_prefix(level, "goal")[0].global_transform.origin
	var path = navigation.get_simple_path(find_nodes_by_prefix(level, "start")[0].global_transform.origin, goal)
	print("arrived %s" % (path.size() > 1 and path[path.size() - 1].distance_to(goal) < 1.5))
	quit()
	return true
