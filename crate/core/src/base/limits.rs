//! Every bound on work and memory. Each is far above real use, and a refusal names the one it met.

/// Bytes in one file, packed or not.
pub const FILE_BYTES: u64 = 512 << 20;
/// Files open at once.
pub const FILES: usize = 500_000;
/// Parts, references and findings in all the open files.
pub const RECORDS: usize = 2_000_000;
/// A record counts once more for each time that its text and its file's path are this long.
pub const RECORD_BYTES: usize = 256;
/// Bytes that one zip may inflate to, with all the zips within it.
pub const ZIP_BYTES: u64 = 8 << 30;
/// Zips one inside another, counting the outermost.
pub const ZIP_DEPTH: usize = 8;
/// Zips within one zip, at all depths.
pub const INNER_ZIPS: usize = 10_000;
/// Bytes of zips within one zip, beyond [`ZIP_DEPTH`] times its own size. Honest zips hardly shrink when zipped again.
pub const INNER_ZIP_BYTES: u64 = 512 << 20;
/// Bytes that a link or a saved page may inflate to.
pub const BUNDLE_BYTES: usize = 256 << 20;
/// Pixels in one image.
pub const PIXELS: usize = 8192 * 8192;
/// Pixels in all the images of one object.
pub const OBJECT_PIXELS: usize = 3 * PIXELS;
/// How many times over an SGI image's rows may read its bytes. Rows that start together count once.
pub const SGI_OVERLAP: usize = 16;
/// Length of the lines in one picture of a gauge, in lengths of its longer side.
pub const GAUGE_INK: usize = 50_000;
/// Pixels along the side of a model's picture.
pub const PICTURE_SIDE: usize = 4096;
/// How many times over a model's faces may cover its picture.
pub const PICTURE_OVERDRAW: usize = 1000;
/// See-through faces behind one another in a model's picture.
pub const PICTURE_LAYERS: usize = 256;
/// Operations of shading for each pixel of a model's picture, on average.
pub const PICTURE_STEPS: usize = 50_000;
/// Bytes in a model that has a thumbnail, with the files that it draws on. All else waits while one is drawn.
pub const THUMBNAIL_BYTES: u64 = 16 << 20;
/// Triangles in a model that has a draft. A GPU is ready with more before the draft is.
pub const DRAFT_TRIANGLES: usize = 200_000;
/// Differences listed in one comparison; the rest are counted.
pub const CHANGES: usize = 2000;
/// Folders around the whole of an archive that a diff may pass over.
pub const WRAPPING_FOLDERS: usize = 4;
/// Depth of blocks within blocks, and length of a chain of clips or surface sources.
pub const NESTING: usize = 32;
/// Blocks, chunks, directory entries, names or lines in one file.
pub const BLOCKS: usize = 1_000_000;
/// Points, polygons or polygon corners in one object, and line ends in one gauge.
pub const VERTICES: usize = 8_000_000;
/// Surfaces, clips or object layers in one object.
pub const SURFACES: usize = 4096;
/// Levels of detail in one object of a Division model.
pub const LEVELS: usize = 64;
/// Texture layers and shaders on one surface.
pub const LAYERS: usize = 128;
/// Texture layers and shaders on all the surfaces of one object, counting those that are inherited.
pub const OBJECT_LAYERS: usize = 8192;
/// VMAP and VMAD chunks in one object.
pub const OBJECT_MAPS: usize = 65_536;
/// Keys in one gradient.
pub const GRADIENT_KEYS: usize = 128;
/// Octaves that are drawn of one noise.
pub const OCTAVES: usize = 8;
/// Gradient keys and octaves of noise on all the surfaces of one object, counting those that are inherited.
pub const OBJECT_TERMS: usize = 16_384;
/// Metres from the origin, along any axis. Beyond this, the squares in a normal or a bounding sphere overflow.
pub const FARTHEST: f32 = 1e9;
/// Faces at one point that are smoothed together; of more, an even sample is.
pub const SMOOTHED_FACES: usize = 256;
/// An object's vertex maps that its facts list, and its surfaces that a message names; the rest are counted.
pub const LISTED_NAMES: usize = 200;
/// Distinct images on one surface: WebGL2 promises 16 texture units, and blending by depth takes one.
pub const SURFACE_IMAGES: usize = 15;
/// Distinct vertex maps on one surface.
pub const SURFACE_MAPS: usize = 8;
/// UV and colour maps, or maps of normals, that are searched for values on surfaces that do not name them.
pub const UNREAD_MAPS: usize = 1024;
/// Adjustments to one clip, counting those of the clips that it is an instance of.
pub const ADJUSTMENTS: usize = 16;
/// Frames of one image sequence.
pub const SEQUENCE_FRAMES: usize = 10_000;
/// Items in one LXOB.
pub const MODO_ITEMS: usize = 16_384;
/// Objects, nulls, bones, lights and cameras in one scene.
pub const SCENE_ITEMS: usize = 65_536;
/// Keys in all the envelopes of one scene.
pub const SCENE_KEYS: usize = 1_000_000;
/// Vertices that one scene holds: those of each distinct layer, and of each morph target, with 256 more for each
/// surface that a target moves.
pub const SCENE_VERTICES: usize = 16_000_000;
/// Vertices that one scene draws, counting each instance's, and 64 more for each of its layers and surfaces.
pub const SCENE_DRAWN_VERTICES: usize = 64_000_000;
/// Morph targets that follow one another from one item.
pub const MORPH_TARGETS: usize = 40;
/// Lights that shine in one frame of a scene.
pub const SCENE_LIGHTS: usize = 128;
/// Numbers that all of a scene's surfaces take from each frame. With the lights, they fill the 16 KiB that WebGL2
/// promises a block of uniforms.
pub const SCENE_SURFACE_NUMBERS: usize = 2000;
/// Times that a cage is subdivided.
pub const SUBDIVISION_LEVEL: usize = 6;
/// Corners that subdividing a cage may make.
pub const SUBDIVIDED_CORNERS: usize = 4_000_000;
/// The same, where no level is asked for.
pub const USUAL_SUBDIVIDED_CORNERS: usize = 1_000_000;
/// Bytes of vertices, keys and pictures in one glTF file.
pub const GLB_BYTES: usize = 1 << 30;
/// Texels along one side of a baked texture.
pub const BAKED_SIDE: usize = 8192;
/// Operations in baking all of one model's textures, counting each for each texel.
pub const BAKE_STEPS: u64 = 1 << 37;
/// Triangles that are added to one model so that UVs can follow its curved projections.
pub const ADDED_TRIANGLES: usize = 500_000;
/// Triangles that are baked again for further instances, whose surfaces depend on their places in a scene.
pub const REPEATED_TRIANGLES: usize = 500_000;
/// Frames in the animation of one glTF file.
pub const ANIMATION_FRAMES: usize = 100_000;
/// Those frames times the scene's nodes and morph targets.
pub const ANIMATION_SAMPLES: usize = 8_000_000;
/// Bytes in a file's path or in a name. Of any other string, this many letters are shown.
pub const TEXT_BYTES: usize = 1024;
/// Bytes in the name of a text file's section, of which each of its lines holds a copy.
pub const SECTION_BYTES: usize = 128;
/// Findings of one code listed for one file; the rest are counted.
pub const FINDINGS_PER_CODE: usize = 100;
/// Fields in one file's tree; later bytes show as unexplained.
pub const FIELDS: usize = 200_000;
/// Chains in one view, broken ones first; the rest are counted. Also the broken links that get suggestions.
pub const LISTED_CHAINS: usize = 100;
/// Findings in one view, gravest first; the rest are counted.
pub const LISTED_FINDINGS: usize = 200;
/// Facts in one view; the rest are counted.
pub const LISTED_FACTS: usize = 2000;
/// Tiles under one heading of a view, broken ones first; the rest are counted.
pub const LISTED_TILES: usize = 400;
/// Candidates offered for one link, best first; the rest are counted. Every one is weighed.
pub const LISTED_CANDIDATES: usize = 1000;
/// See-through surfaces that are traced in one pixel, from the front.
pub const TRACED_SURFACES: usize = 64;
/// Pieces of a gauge's lines that are listed in the trace of one pixel, from the top.
pub const TRACED_LINES: usize = 8;
/// Models that a view names as wearing something. A list reaches the rest.
pub const LISTED_WEARERS: usize = 12;
/// Polygons whose UVs are drawn over a picture; the rest are counted.
pub const UV_POLYGONS: usize = 20_000;
/// Near names suggested for a missing one.
pub const SUGGESTIONS: usize = 3;
/// Missing maps, and missing objects, that are given near names in one list, most wanted first.
pub const SUGGESTED_NAMES: usize = 200;
/// Files of each sort that a report describes in full, most useful first. Also its questions that have a picture.
pub const REPORT_DETAILED_FILES: usize = 12;
/// Files of each sort that a report lists at all; the rest are counted.
pub const REPORT_LISTED_FILES: usize = 2000;
/// Names in one of a report's lists of what a file would mend; the rest are counted.
pub const REPORT_EXAMPLES: usize = 5;
/// Questions in a report, and likewise its other marks and choices; the rest are counted.
pub const REPORT_NOTES: usize = 500;
/// Letters of one note in a report; the rest are counted.
pub const REPORT_NOTE_LETTERS: usize = 2000;
/// Thumbnails in a report.
pub const REPORT_PICTURES: usize = 100;
/// Bytes of the files that are read for a report's thumbnails, counting a file again for each.
pub const REPORT_PICTURE_BYTES: u64 = 64 << 20;
/// Bytes in a workspace file.
pub const WORKSPACE_BYTES: usize = 4 << 20;
/// Files of one name among which a workspace's file is looked for. Past that, only its very path finds it.
pub const WORKSPACE_NAMESAKES: usize = 1000;
