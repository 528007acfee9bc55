// The grammar of the command line, and its help. Options go through CLI11's untyped callback,
// because its typed overloads instantiate slow templates.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "encode/formats.hpp"
#include "scene/parse_number.hpp"

namespace mote::cli {
namespace {

using export_limits::kMaxSeconds;
using export_limits::kMinSeconds;
constexpr int kMaxThreads = 1024;
constexpr std::size_t kMaxShards = 100'000;
constexpr const char* kSceneHelp = "A TOML or JSON scene file, or a name from `mote list`";

/// Adds an option or a positional argument that takes one value.
CLI::Option* add_value(CLI::App& app, const std::string& name,
                       const std::function<void(const std::string&)>& store,
                       const std::string& help) {
  const CLI::callback_t callback = [store](const CLI::results_t& values) {
    for (const std::string& value : values) store(value);
    return true;
  };
  return app.add_option(name, callback, help, false);
}

CLI::Option* add_text(CLI::App& app, const std::string& name, std::string& target,
                      const std::string& help) {
  return add_value(
      app, name, [&target](const std::string& value) { target = value; }, help);
}

/// Adds an option or a positional argument that takes any number of values.
CLI::Option* add_list(CLI::App& app, const std::string& name, std::vector<std::string>& target,
                      const std::string& help) {
  const auto append = [&target](const std::string& value) { target.push_back(value); };
  return add_value(app, name, append, help)->expected(1, -1)->allow_extra_args();
}

CLI::Option* add_flag(CLI::App& app, const std::string& name, bool& target,
                      const std::string& help) {
  return app.add_flag_callback(
      name, [&target] { target = true; }, help);
}

/// CLI11's own conversions would accept "nan", read 010 as 8 and wrap -1 to a huge seed.
template <class Number>
std::optional<Number> read_number(std::string_view text, Number low, Number high) {
  std::optional<Number> value;
  if constexpr (std::is_floating_point_v<Number>) {
    value = scene::parse_number(text);
  } else {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value.emplace());
    if (error != std::errc{} || stop != end) return std::nullopt;
  }
  return value && *value >= low && *value <= high ? value : std::nullopt;
}

template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Number low,
                        Number high, const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    const std::optional<Number> value = read_number(text, low, high);
    if (!value) {
      throw Error(Error::Kind::usage,
                  fmt::format(R"({} takes a {}number from {} to {}, not "{}")", name,
                              std::is_integral_v<Number> ? "whole " : "", low, high, text));
    }
    target = *value;
  };
  return add_value(app, name, store, help)->type_name("N");
}

template <class Target>
CLI::Option* add_output(CLI::App& app, Target& target, const std::string& help) {
  const auto store = [&target](const std::string& name) {
    if (name.empty()) throw Error(Error::Kind::usage, "-o takes the name of a file");
    target = name;
  };
  return add_value(app, "-o,--output", store, help)->type_name("FILE");
}

/// Adds an option whose value `parse` reads. `form` says what it takes.
template <class Parse, class Store>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, Parse parse, const char* form,
                        Store store, const std::string& help) {
  const auto read = [=](const std::string& text) {
    const auto value = parse(text);
    if (!value) {
      throw Error(Error::Kind::usage, fmt::format(R"({} takes {}, not "{}")", name, form, text));
    }
    store(*value);
  };
  return add_value(app, name, read, help);
}

Simd simd_cap() {
  constexpr std::pair<std::string_view, Simd> kCaps[] = {{"scalar", Simd::scalar},
                                                         {"sse4", Simd::sse4},
                                                         {"avx2", Simd::avx2},
                                                         {"avx512", Simd::avx512}};
  const char* value = std::getenv("MOTE_SIMD");
  if (value == nullptr || *value == '\0') return Simd::best;
  for (const auto& [name, cap] : kCaps) {
    if (name == value) return cap;
  }
  throw Error(Error::Kind::usage,
              fmt::format(R"(MOTE_SIMD takes scalar, sse4, avx2 or avx512, not "{}")", value));
}

/// The list of formats in the help of `mote render`.
std::string formats_help() {
  std::string text = "Formats:\n";
  for (const encode::Format& format : encode::formats()) {
    const bool sheet = format.layout == encode::Layout::sheet;
    text += fmt::format("  {:28}{}{}{}\n",
                        "NAME" + format.name_suffix() + (sheet ? " --sheet" : ""), format.summary,
                        format.alpha == encode::AlphaSupport::none ? ", never transparent" : "",
                        format.needs_ffmpeg ? "; needs the ffmpeg program" : "");
  }
  return text;
}

std::string fps_help() {
  std::string text = fmt::format("Frames a second (default: {}", encode::kDefaultFps);
  for (const encode::Format& format : encode::formats()) {
    if (format.max_fps >= FrameWriter::kMaxFps) continue;
    text += fmt::format("; {} has at most {}", format.noun, format.max_fps);
  }
  return text + ')';
}

void add_threads(CLI::App& app, bake::SimulationOptions& options) {
  options.simd = simd_cap();
  add_number(app, "--threads", options.threads, 1, kMaxThreads,
             "Never changes the result (default: one for each core)");
}

/// The options of every command that takes a scene.
void add_scene_options(CLI::App& app, Settings& settings, bake::SimulationOptions& options) {
  add_list(app, "--set", settings.sets, "Change a key of the scene; may be repeated")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
  const auto add_param = [&settings](const std::string& text) {
    if (const std::size_t equals = text.find('='); equals == 0 || equals == std::string::npos) {
      throw Error(Error::Kind::usage,
                  fmt::format(R"(--param takes NAME=VALUE, such as power=2, not "{}")", text));
    }
    settings.params.push_back(text);
  };
  add_value(app, "--param", add_param, "Set one of the scene's [params]; may be repeated")
      ->expected(1, -1)
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
  add_text(app, "--variant", settings.variant,
           "Use one of the scene's variants. `all` takes each in\nturn, for {variant} in the "
           "output's name")
      ->type_name("NAME");
  add_number(app, "--seed", options.seed, std::uint64_t{0},
             std::numeric_limits<std::uint64_t>::max(),
             "Pick other random numbers (default: the scene's seed)");
  add_threads(app, options);
}

void add_sheet_options(CLI::App& app, bake::Request& request) {
  add_flag(app, "--sheet", request.sheet, "Make NAME.png a sprite sheet, described by NAME.json");
  add_parsed(
      app, "--grid", parse_dimensions, "columns and rows as CxR, such as 8x8",
      [&request](Dimensions grid) { request.grid = grid; },
      "The sheet's columns and rows, which set the number of frames")
      ->type_name("CxR");
  add_parsed(
      app, "--cell", parse_dimensions, "pixels as WxH, such as 128x128",
      [&request](Dimensions cell) { request.cell = cell; },
      "The size of its cells, with their padding. Without --size,\nthe canvas is scaled to fit one")
      ->type_name("WxH");
  add_number(app, "--padding", request.padding, 0, export_limits::kPadding,
             "Clear pixels around each frame, within its cell (default: 1)");
  app.add_flag_callback(
      "--no-trim", [&request] { request.trim = false; }, "Keep the clear borders of its frames");
}

void add_finish_options(CLI::App& app, bake::Request& request) {
  add_number(app, "--speed", request.speed, export_limits::kMinSpeed, export_limits::kMaxSpeed,
             "Play so many times as fast; 0.5 is slow motion")
      ->type_name("X");
  add_flag(app, "--reverse", request.reverse, "Play it backward");
  add_number(app, "--motion-blur", request.motion_blur, 1, export_limits::kMotionBlur,
             "Make each frame the mean of so many moments");
  const auto read_backdrop = [&request](const std::string& name) {
    if (name.empty()) throw Error(Error::Kind::usage, "--backdrop takes the name of a file");
    request.backdrop = name;
  };
  add_value(app, "--backdrop", read_backdrop, "Draw the effect over this PNG or JPEG image")
      ->type_name("FILE");
  add_parsed(
      app, "--max-size", parse_file_size, "a size such as 2MB or 500kB",
      [&request](std::uint64_t bytes) { request.max_size = bytes; },
      "Keep the file within this size, such as 2MB, by giving up\ncolours, frame rate and size")
      ->type_name("SIZE");
}

void add_shard_options(CLI::App& app, Render& render) {
  const auto read_work = [&render](const std::string& name) {
    if (name.empty()) throw Error(Error::Kind::usage, "--work takes the name of a folder");
    render.work = name;
  };
  const auto read_scheduler = [&render](const std::string& name) {
    if (name != "parallel" && name != "slurm") {
      throw Error(Error::Kind::usage,
                  fmt::format(R"(--scheduler takes parallel or slurm, not "{}")", name));
    }
    render.scheduler = name == "slurm" ? Scheduler::slurm : Scheduler::parallel;
  };
  CLI::Option* const work =
      add_value(app, "--work", read_work,
                "Keep track of the frames here, make only the missing\nones, and join them")
          ->type_name("FOLDER");
  CLI::Option* const shards = add_number(app, "--shards", render.shards, std::size_t{1}, kMaxShards,
                                         "Print this many jobs instead of rendering")
                                  ->needs(work);
  add_value(app, "--scheduler", read_scheduler,
            "parallel (default): a line for each job; slurm: a job array")
      ->type_name("NAME")
      ->needs(shards);
  add_flag(app, "--checkpoints", render.checkpoints,
           "First simulate once, and save a start for each shard")
      ->needs(shards);
}

void add_options(CLI::App& app, Render& render) {
  bake::Request& request = render.request;
  app.description("Draw a scene as a picture, frames, a sprite sheet, an animation or a video");
  add_text(app, "SCENE", request.scene, kSceneHelp)->required()->type_name("");
  add_output(app, request.output, "Required. Its name picks the format; see below")->required();
  add_number(app, "--time", request.time, 0.0, kMaxSeconds,
             "Moment of a single picture (default: the canvas's duration,\n"
             "or earlier if little shows by then)")
      ->type_name("SECONDS");
  add_number(app, "--duration", request.duration, kMinSeconds, kMaxSeconds,
             "Length of an animation (default: the canvas's duration)")
      ->type_name("SECONDS");
  add_number(app, "--fps", request.fps, FrameWriter::kMinFps, FrameWriter::kMaxFps, fps_help());
  const auto store_size = [&request](Dimensions size) {
    request.width = size.width;
    request.height = size.height;
  };
  add_parsed(app, "--size", parse_dimensions, "pixels as WxH, such as 640x360", store_size,
             "Scale the canvas to fit this many pixels")
      ->type_name("WxH");
  add_parsed(
      app, "--frames", parse_frame_range,
      "A:B, from A up to but without a greater B, such as 0:100",
      [&request](FrameRange frames) { request.frames = frames; },
      "Render only the frames from A to B - 1")
      ->type_name("A:B");
  app.add_flag_callback(
      "--transparent", [&request] { request.alpha = std::max(request.alpha, Alpha::straight); },
      "Leave out the background, with straight alpha");
  app.add_flag_callback(
      "--premultiplied", [&request] { request.alpha = Alpha::premultiplied; },
      "The same with premultiplied alpha, in which glow\nis exact over any background");
  add_flag(app, "--loop", request.loop, "Make a seamless loop, by repeating the emission");
  add_finish_options(app, request);
  add_sheet_options(app, request);
  add_shard_options(app, render);
  add_scene_options(app, render.settings, request.simulation);
  app.footer(formats_help() + R"(
Examples:
  mote render fireworks -o fireworks.gif
  mote render fire -o fire.png --time 2 --size 400x300
  mote render my.toml -o f_%04d.png --duration 3 --fps 30
  mote render explosion -o boom.png --sheet --transparent --fps 30 --size 256x192
  mote render explosion -o boom.png --sheet --transparent --grid 8x8 --cell 128x128
  mote render explosion -o boom.mov --transparent --speed 0.5 --motion-blur 8
  mote render fireworks -o small.gif --max-size 2MB
  mote render campfire -o fire.webp --loop --transparent --duration 2
  mote render fireworks -o busy.mp4 --set emitter.rockets.rate=10 --seed 7
  mote render flamethrower -o weak.gif --param power=0.3
  mote render blast -o blast-{variant}.webp --variant all
  mote render galaxy -o galaxy.mp4 --work bake --shards 8 --checkpoints | parallel
  mote render galaxy -o galaxy.mp4 --work bake)");
}

void add_options(CLI::App& app, ExportAll& command) {
  app.description("Make every file that a scene's [[export]] tables ask for");
  add_text(app, "SCENE", command.scene, kSceneHelp)->required()->type_name("");
  add_threads(app, command.simulation);
  app.footer(R"(An export has a file, relative to the scene, and flags of `mote render` as keys:
  [[export]]
  file = "sheets/blast-{variant}.png"
  variant = "all"
  sheet = true
  transparent = true
  grid = [8, 8]
  cell = [128, 128]

Examples:
  mote export my.toml
  mote export effects/blast.toml --threads 4)");
}

void add_options(CLI::App& app, Atlas& atlas) {
  app.description("Trim images and pack them into one, with JSON beside it");
  add_list(app, "IMAGES", atlas.images, "PNG or JPEG files, each with a name of its own")
      ->required()
      ->type_name("");
  add_output(app, atlas.output, "Required. NAME.png; NAME.json is written too")->required();
  app.footer(R"(Examples:
  mote atlas spark.png smoke.png -o atlas.png
  mote atlas sprites/*.png -o atlas.png)");
}

void add_options(CLI::App& app, Simulate& simulate) {
  app.description("Run a scene and print its particles as CSV");
  add_text(app, "SCENE", simulate.scene, kSceneHelp)->required()->type_name("");
  add_output(app, simulate.output, "Write here instead of to standard output");
  add_number(app, "--time", simulate.time, 0.0, kMaxSeconds,
             "How long to run (default: the canvas's duration)")
      ->type_name("SECONDS");
  add_number(app, "--every", simulate.every, kMinSeconds, kMaxSeconds,
             "Print at this interval from 0 on, not only at the end")
      ->type_name("SECONDS");
  add_flag(app, "--stats", simulate.stats, "Print counts and a hash of the state as JSON instead");
  add_scene_options(app, simulate.settings, simulate.simulation);
  app.footer(R"(Columns:
  time,emitter,id,x,y,vx,vy,age,lifetime,size,rotation,r,g,b,a,frame,mass

Examples:
  mote simulate fountain --time 2
  mote simulate my.toml --time 10 --every 0.5 -o paths.csv
  mote simulate fireworks --time 60 --stats)");
}

void add_options(CLI::App& app, Check& check) {
  app.description("Report every error and warning in scene files");
  add_list(app, "SCENE", check.scenes, kSceneHelp)->required()->type_name("");
  add_scene_options(app, check.settings, check.simulation);
  app.footer(R"(Examples:
  mote check my.toml
  mote check effects/*.toml)");
}

void add_options(CLI::App& app, Compile& command) {
  app.description("Pack a scene and its images into one file, which a game loads with the core");
  add_text(app, "SCENE", command.scene, kSceneHelp)->required()->type_name("");
  add_output(app, command.output,
             "NAME.motefx, or - for standard output (default: SCENE's name with .motefx)");
  add_scene_options(app, command.settings, command.simulation);
  app.footer(R"(Examples:
  mote compile explosion
  mote compile effects/torch.toml -o assets/torch.motefx)");
}

void add_options(CLI::App& app, List& list) {
  app.description("List the built-in scenes");
  app.add_flag("--by-category", list.by_category, "Group them under their categories");
  app.footer(R"(Examples:
  mote list --by-category
  mote list | grep fire)");
}

void add_options(CLI::App& app, New& command) {
  app.description("Write out a built-in scene, with its comments, to start from");
  add_text(app, "NAME", command.name, "A name from `mote list`")->required()->type_name("");
  add_output(app, command.output,
             "Where to write it, or - for standard output (default: NAME.toml)");
  add_flag(app, "--force", command.force, "Overwrite the file if it exists");
  app.footer(R"(Examples:
  mote new fire
  mote new sparks -o welding.toml)");
}

void add_options(CLI::App& app, Import& command) {
  app.description(
      "Convert an effect of Cocos2d, Starling, libGDX, Pixi, particles.js, tsParticles or Godot");
  add_text(app, "FILE", command.file, "The format is detected from its contents")
      ->required()
      ->type_name("");
  add_output(app, command.output,
             "The scene to write; its textures go beside it (default: FILE's name with .toml)");
  add_flag(app, "--list", command.list, "Print the file's emitters, and write nothing");
  add_list(app, "--emitter", command.emitters,
           "Take only this emitter, or those below this node; may be repeated")
      ->type_name("NAME");
  add_list(app, "--texture", command.textures,
           "An image for missing textures, NAME=IMAGE, or a folder to search; may be repeated")
      ->type_name("PATH");
  add_flag(app, "--force", command.force, "Overwrite files that exist");
  app.footer(R"(Examples:
  mote import fire.plist
  mote import Explosion.tscn -o effects/explosion.toml
  mote import Level.tscn --emitter torch --texture flame.png)");
}

void add_options(CLI::App& app, Edit& edit) {
  app.description("Watch a scene live in a window, play with it and tune it by eye");
  add_text(app, "SCENE", edit.scene, std::string(kSceneHelp) + " (default: the gallery)")
      ->type_name("");
  add_scene_options(app, edit.settings, edit.simulation);
  app.footer(R"(Examples:
  mote edit
  mote edit campfire
  mote edit my.toml)");
}

template <class Options>
void add_command(CLI::App& app, const char* name, std::optional<Command>& chosen) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name)->group("Commands");
  add_options(command, *options);
  command.callback([options, &chosen] { chosen = *options; });
}

}  // namespace

Command parse_arguments(int argc, const char* const* argv) {
  CLI::App app("mote: a fast, deterministic 2D particle engine", "mote");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", fmt::format("mote {} ({})\n", version(), simd_name(simd_cap())),
                       "Show the version and the instruction set in use");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.get_formatter()->label("REQUIRED", "");
  app.require_subcommand(0, 1);

  std::optional<Command> chosen;
  add_command<Render>(app, "render", chosen);
  add_command<ExportAll>(app, "export", chosen);
  add_command<Atlas>(app, "atlas", chosen);
  add_command<Simulate>(app, "simulate", chosen);
  add_command<Check>(app, "check", chosen);
  add_command<Compile>(app, "compile", chosen);
  add_command<List>(app, "list", chosen);
  add_command<New>(app, "new", chosen);
  add_command<Import>(app, "import", chosen);
  add_command<Edit>(app, "edit", chosen);
  app.footer(R"(Examples:
  mote render fireworks -o fireworks.gif
  mote new fire -o my.toml
  mote render --help

MOTE_SIMD=scalar|sse4|avx2|avx512 caps the instruction set.
Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.)");

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return PrintText{app.help()};
  } catch (const CLI::CallForVersion& request) {
    return PrintText{request.what()};
  } catch (const CLI::ParseError& error) {
    const auto given = app.get_subcommands();
    throw Error(Error::Kind::usage,
                fmt::format("{} (see `mote {}--help`)", error.what(),
                            given.empty() ? "" : given.front()->get_name() + " "));
  }
  if (Render* const render = chosen ? std::get_if<Render>(&*chosen) : nullptr) {
    render->program = argv[0];
  }
  return chosen.value_or(PrintText{app.help()});
}

}  // namespace mote::cli
