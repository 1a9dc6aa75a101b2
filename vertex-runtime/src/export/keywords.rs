//! The names that only some versions of GLSL reserve. `identifier.rs` has those that all do.
//!
//! Each is listed under the first desktop and the first ES version in which Mesa 22.3 or glslang 12
//! rejects it, which is sometimes earlier than the specification says.

use crate::context::{GlslVersion, NEVER};
use crate::layout::IdentifierError;

#[rustfmt::skip]
const KEYWORDS: &[((u16, u16), &str)] = &[
    ((110, 100), "\
        active case common dmat2 dmat2x2 dmat2x3 dmat2x4 dmat3 dmat3x2 dmat3x3 dmat3x4 dmat4 \
        dmat4x2 dmat4x3 dmat4x4 filter isamplerCubeArray packed partition sampler1DShadow \
        sampler2DRect sampler2DRectShadow sampler2DShadow sampler3DRect samplerCubeArray \
        samplerCubeArrayShadow samplerExternalOES usamplerCubeArray"),
    ((120, 100), "highp invariant lowp mediump precision"),
    ((120, 300), "centroid mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4"),
    ((130, 100), "flat superp"),
    ((130, 300), "\
        iimage1D iimage1DArray iimage2D iimage2DArray iimage2DMS iimage2DMSArray iimage2DRect \
        iimage3D iimageBuffer iimageCube iimageCubeArray image1D image1DArray image2D \
        image2DArray image2DMS image2DMSArray image2DRect image3D imageBuffer imageCube \
        imageCubeArray isampler1D isampler1DArray isampler2D isampler2DArray isampler3D \
        isamplerCube noperspective sampler1DArray sampler1DArrayShadow sampler2DArray \
        sampler2DArrayShadow samplerBuffer samplerCubeShadow smooth uimage1D uimage1DArray \
        uimage2D uimage2DArray uimage2DMS uimage2DMSArray uimage2DRect uimage3D uimageBuffer \
        uimageCube uimageCubeArray uint usampler1D usampler1DArray usampler2D usampler2DArray \
        usampler3D usamplerCube uvec2 uvec3 uvec4"),
    ((130, NEVER), "image1DArrayShadow image1DShadow image2DArrayShadow image2DShadow row_major"),
    ((140, 300), "isampler2DRect isamplerBuffer layout shared usampler2DRect usamplerBuffer"),
    ((150, 300), "\
        isampler2DMS isampler2DMSArray sampler2DMS sampler2DMSArray usampler2DMS \
        usampler2DMSArray"),
    ((400, 300), "patch sample subroutine"),
    ((400, 310), "precise"),
    ((420, 300), "\
        atomic_uint coherent devicecoherent nonprivate queuefamilycoherent readonly resource \
        restrict shadercallcoherent subgroupcoherent workgroupcoherent writeonly"),
    ((430, 310), "buffer"),
    ((450, NEVER), "pervertexEXT pervertexNV"),
    // GLSL ES does not let a variable hide a built-in function.
    ((NEVER, 300), "\
        abs absoluteDifference acos acosh addSaturate all any asin asinh atan atanh average \
        averageRounded ceil clamp controlBarrier cos cosh countLeadingZeros countTrailingZeros \
        cross debugPrintfEXT degrees determinant distance dot equal exp exp2 faceforward \
        floatBitsToInt floatBitsToUint floor fract greaterThan greaterThanEqual imageLoad \
        imageStore intBitsToFloat inverse inversesqrt isinf isnan length lessThan lessThanEqual \
        log log2 matrixCompMult max memoryBarrier min mix mod modf multiply32x16 normalize not \
        notEqual outerProduct packHalf2x16 packSnorm2x16 packUnorm2x16 pow radians reflect \
        refract round roundEven shadow2DEXT shadow2DProjEXT sign sin sinh smoothstep sqrt step \
        subtractSaturate tan tanh texelFetch texelFetchOffset texture texture2DGradEXT \
        texture2DProjGradEXT textureCubeGradEXT textureGather textureGatherOffset \
        textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset \
        textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod \
        textureProjLodOffset textureProjOffset textureSize transpose trunc uintBitsToFloat \
        unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16"),
    ((NEVER, 310), "\
        atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterDecrement \
        atomicCounterIncrement atomicExchange atomicLoad atomicMax atomicMin atomicOr \
        atomicStore atomicXor bitCount bitfieldExtract bitfieldInsert bitfieldReverse \
        doubleBitsToInt64 doubleBitsToUint64 findLSB findMSB float16BitsToInt16 \
        float16BitsToUint16 fma frexp halfBitsToInt16 halfBitsToUint16 halhBitsToInt16 imageSize \
        imulExtended int16BitsToFloat16 int16BitsToHalf int64BitsToDouble ldexp \
        memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage pack16 pack32 pack64 \
        packFloat2x16 packInt2x16 packInt2x32 packInt4x16 packSnorm4x8 packUint2x16 packUint2x32 \
        packUint4x16 packUnorm4x8 uaddCarry uint16BitsToFloat16 uint16BitsToHalf \
        uint64BitsToDouble umulExtended unpack16 unpack32 unpack8 unpackFloat2x16 unpackInt2x16 \
        unpackInt2x32 unpackInt4x16 unpackSnorm4x8 unpackUint2x16 unpackUint2x32 unpackUint4x16 \
        unpackUnorm4x8 usubBorrow"),
];

/// The prefixes of large groups of built-in functions. An uppercase letter follows each.
const PREFIXES: &[((u16, u16), &str)] = &[
    ((NEVER, 310), "subgroup"),
    ((NEVER, 310), "imageAtomic"),
    ((NEVER, 320), "textureFootprint"),
];

/// Returns the reason why `version` rejects `name`, if it does.
pub(super) fn find_name_error(name: &str, version: GlslVersion) -> Option<&'static str> {
    let get_rows = |table: &'static [((u16, u16), &'static str)]| {
        table.iter().filter(move |(since, _)| version.is_at_least(*since)).map(|(_, text)| *text)
    };
    let has_prefix = |prefix| {
        name.strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_uppercase()))
    };
    let is_reserved = get_rows(KEYWORDS).any(|words| words.split(' ').any(|word| word == name))
        || get_rows(PREFIXES).any(has_prefix);
    let may_be_webgl = matches!(version, GlslVersion::Es(100 | 300));
    if is_reserved {
        Some(IdentifierError::Keyword.get_help())
    } else if may_be_webgl && (name.starts_with("webgl_") || name.starts_with("_webgl_")) {
        Some("WebGL reserves names that start with `webgl_` or `_webgl_`; choose another name")
    } else if version == GlslVersion::Es(100) && name.len() > 256 {
        Some("WebGL 1 allows a name of at most 256 characters; shorten it")
    } else {
        IdentifierError::find_in_name(name).map(IdentifierError::get_help)
    }
}
