// Add it to a level that was exported with "--engine unity". Each collision_... object becomes a hidden Mesh Collider.
using System;
using UnityEngine;

public sealed class WarrenColliders : MonoBehaviour
{
    // The editor calls this when the component is added, so the colliders are saved with the scene.
    void Reset()
    {
        foreach (MeshFilter filter in GetComponentsInChildren<MeshFilter>(true))
        {
            if (!filter.name.StartsWith("collision_", StringComparison.Ordinal) || filter.TryGetComponent(out MeshCollider _))
                continue;
            filter.gameObject.AddComponent<MeshCollider>().sharedMesh = filter.sharedMesh;
            if (filter.TryGetComponent(out Renderer meshRenderer))
                meshRenderer.enabled = false;
        }
    }
}
