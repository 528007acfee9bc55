// The limits on what a scene may ask for. The scene reference lists them from here.
#pragma once

#include <cstddef>

namespace mote::limits {

inline constexpr int kFormat = 1;  // the newest format that this version reads

inline constexpr std::size_t kFileBytes = std::size_t{16} << 20;
inline constexpr std::size_t kNesting = 32;
inline constexpr std::size_t kTomlTables = 20'000;
inline constexpr std::size_t kNameBytes = 128;
inline constexpr std::size_t kTextBytes = 1024;  // a label, a text or the name of a file
inline constexpr std::size_t kErrors = 100;      // reported for one scene

inline constexpr std::size_t kParticles = 100'000'000;
inline constexpr double kMinLoopSeconds = 0.001;
inline constexpr std::size_t kSubsteps = 64;
/// The pieces of endless trails that an emitter keeps in one instance: for each particle, and in
/// all.
inline constexpr std::size_t kTrailPiecesEach = 1024;
inline constexpr std::size_t kTrailPieces = 16'384;
inline constexpr std::size_t kBodies = 20'000'000;  // particles that act on each other
inline constexpr std::size_t kDefaultCapacity = 20'000;
inline constexpr std::size_t kEmitters = 256;
inline constexpr std::size_t kFields = 256;
inline constexpr std::size_t kColliders = 1024;
inline constexpr std::size_t kPoints = 1024;  // of a polygon, a chain or a path
inline constexpr std::size_t kTileMapSide = 16'384;
inline constexpr std::size_t kTiles = std::size_t{1}
                                      << 24;  // of one map; floats count them exactly
inline constexpr std::size_t kSpawns = 64;
inline constexpr std::size_t kColors = 4096;
inline constexpr std::size_t kStops = 256;  // also keyframes
inline constexpr std::size_t kParameters = 64;
inline constexpr std::size_t kVariants = 64;
inline constexpr std::size_t kExports = 256;
inline constexpr std::size_t kAnimations = 64;    // of one emitter, field or collider
inline constexpr std::size_t kDrivenPoints = 32;  // of a driven path, or colours of a palette
inline constexpr std::size_t kDrivenStops = 8;    // that name a parameter, in one emitter's curves
inline constexpr std::size_t kDelayedSpawns = 256;
/// Emitters times colliders, if a collider is driven: each instance has its own copy of those.
inline constexpr std::size_t kDrivenColliderPairs = 4096;

inline constexpr std::size_t kTableBytes = std::size_t{256} << 20;  // a CSV file

inline constexpr std::size_t kCompiledBytes = std::size_t{1} << 30;  // a .motefx file
inline constexpr std::size_t kCompiledTables = 2 * kBodies;          // each placed particle is one

inline constexpr int kImageSide = 16'384;
inline constexpr std::size_t kImages = 4096;  // frames and glyphs of one scene
inline constexpr std::size_t kImagePixels = std::size_t{8192} * 8192;  // of all of them together

inline constexpr int kCanvasSide = 16'384;
inline constexpr int kCanvasPixels = 8192 * 8192;

inline constexpr double kStepRate = 100'000;
inline constexpr double kLifetimeSteps = 2e9;  // ages are counted in 31 bits
inline constexpr double kPrewarmSteps = 1e6;

/// The largest size of any quantity. Products of a few such numbers still fit a float.
inline constexpr double kMagnitude = 1e9;

}  // namespace mote::limits
