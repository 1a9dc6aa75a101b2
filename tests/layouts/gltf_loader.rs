//! The glTF example's loader.

#[path = "../../examples/gltf/model.rs"]
#[expect(dead_code, reason = "only the renderer uses the other items")]
mod model;

#[test]
fn rejects_corrupt_file_with_one_line_error() {
    let sample = include_str!("../../examples/gltf/sample.gltf");
    let corruptions = [
        ("\"count\": 4", "\"count\": 400", "out of bounds"),
        ("\"count\": 4", "\"count\": 3", "no valid indices"),
        ("\"POSITION\": 0", "\"POSITION\": 99", "does not exist"),
        ("\"mesh\": 1", "\"mesh\": 9", "nodes[1].mesh"),
        ("[3, 4]", "[3, 2]", "twice"),
        (
            "Required\": [\"KHR_mesh_quantization",
            "Required\": [\"KHR_draco_mesh_compression",
            "draco",
        ),
        ("data:application/octet-stream;base64,", "missing.bin?", "buffers cannot be read"),
        ("\"scenes\"", "scenes", "invalid or corrupt glTF file"),
    ];
    for (original, replacement, expected) in corruptions {
        let result = model::Model::parse(sample.replace(original, replacement).as_bytes(), None);
        let error = result.err().unwrap().to_string();
        assert!(error.contains(expected) && !error.contains('\n'), "{error}");
    }
}
