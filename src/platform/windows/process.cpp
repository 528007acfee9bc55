#ifdef _WIN32

#include "platform/process.hpp"

#include <cstdlib>
#include <map>
#include <mutex>
#include <sstream>
#include <system_error>

#include "platform/command_line.hpp"
#include "platform/native.hpp"
#include "platform/windows/win32.hpp"

namespace mote::platform {
namespace {

/// The job and the command line of each running child.
struct Children {
  std::mutex lock;
  std::map<HANDLE, std::string> command_lines;
};

Children& running_children() {
  static auto& children = *new Children;  // never destroyed, because the watchdog outlives main()
  return children;
}

[[noreturn]] void fail_to_launch(const std::filesystem::path& program) {
  const std::error_code error = last_error();
  throw std::system_error(error, "cannot run " + program.string());
}

std::string make_command_line(const std::filesystem::path& program,
                              const std::vector<std::string>& arguments) {
  std::string line = '"' + program.string() + '"';  // the first word has no escapes
  for (const std::string& argument : arguments) line += ' ' + quote_windows_argument(argument);
  return line;
}

/// A copy that a child can inherit. It is closed if `handle` is no handle.
FileDescriptor inheritable(HANDLE handle) {
  const HANDLE self = ::GetCurrentProcess();
  HANDLE copy = nullptr;
  if (handle == INVALID_HANDLE_VALUE ||
      !::DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS)) {
    return FileDescriptor();
  }
  return own(copy);
}

struct Launched {
  FileDescriptor process;
  FileDescriptor thread;
};

/// `streams` are the child's standard input, output and error.
Launched launch(const std::filesystem::path& program, const std::string& command_line,
                const HANDLE (&streams)[3], DWORD flags) {
  // A child inherits every inheritable handle, so those of two launches must not exist at once.
  const std::lock_guard guard(running_children().lock);
  const FileDescriptor copies[] = {inheritable(streams[0]), inheritable(streams[1]),
                                   inheritable(streams[2])};
  const auto stream = [&](int i) { return copies[i] ? handle_of(copies[i]) : nullptr; };
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = stream(0);
  startup.hStdOutput = stream(1);
  startup.hStdError = stream(2);
  PROCESS_INFORMATION child{};
  if (!::CreateProcessW(program.c_str(), widen(command_line).data(), nullptr, nullptr, TRUE, flags,
                        nullptr, nullptr, &startup, &child)) {
    fail_to_launch(program);
  }
  return {own(child.hProcess), own(child.hThread)};
}

DWORD wait_for_exit(const FileDescriptor& process) {
  DWORD status = EXIT_FAILURE;
  ::WaitForSingleObject(handle_of(process), INFINITE);
  ::GetExitCodeProcess(handle_of(process), &status);
  return status;
}

/// A job holds a process and its descendants. They are killed when it closes, even by a crash.
FileDescriptor create_job() {
  FileDescriptor job = own(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  if (job) {
    ::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits,
                              sizeof limits);
  }
  return job;
}

/// Waits briefly for the processes to be gone, since the files that they hold cannot be removed.
void kill_job(HANDLE job) {
  ::TerminateJobObject(job, EXIT_FAILURE);
  for (int attempt = 0; attempt < 100; ++attempt, ::Sleep(10)) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
    ::QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts,
                                nullptr);
    if (counts.ActiveProcesses == 0) return;
  }
}

BOOL WINAPI leave_to_child(DWORD /*event*/) { return TRUE; }

}  // namespace

unsigned native::process_id() { return ::GetCurrentProcessId(); }

void kill_children_with_argument(std::string_view text) {
  Children& children = running_children();
  const std::lock_guard guard(children.lock);
  for (const auto& [job, command_line] : children.command_lines) {
    if (command_line.find(text) != std::string::npos) kill_job(job);
  }
}

// Batch files are not looked for, because cmd.exe would interpret their arguments.
std::optional<std::filesystem::path> find_program(std::string_view name) {
  std::error_code error;
  const std::filesystem::path sibling = sibling_program(name);
  if (is_regular_file(sibling, error)) return sibling;
  std::wistringstream folders(environment_variable(L"PATH"));
  for (std::wstring folder; std::getline(folders, folder, L';');) {
    std::erase(folder, L'"');
    std::filesystem::path program = folder / sibling.filename();
    if (!folder.empty() && is_regular_file(program, error)) return program;
  }
  return std::nullopt;
}

std::filesystem::path sibling_program(std::string_view name) {
  const std::filesystem::path self = read_string(
      [](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
  return self.parent_path() / (widen(name) + L".exe");
}

// Windows has no exec(), so this process waits, and passes the other's exit status on.
void replace_process(const std::filesystem::path& program, std::vector<std::string> arguments) {
  ::SetConsoleCtrlHandler(leave_to_child, TRUE);
  DWORD sharer = 0;
  const bool has_console = ::GetConsoleProcessList(&sharer, 1) != 0;
  const Launched child =
      launch(program, make_command_line(program, arguments),
             {::GetStdHandle(STD_INPUT_HANDLE), ::GetStdHandle(STD_OUTPUT_HANDLE),
              ::GetStdHandle(STD_ERROR_HANDLE)},
             has_console ? 0 : DETACHED_PROCESS);
  ::ExitProcess(wait_for_exit(child.process));
}

// With CREATE_NO_WINDOW no console flashes up over the editor, and Ctrl-C reaches only mote.
ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const FileDescriptor& output) {
  Pipe pipe;
  job_ = create_job();
  if (!errors_ || !pipe.write_end || !job_) fail_to_launch(program);
  input_ = std::move(pipe.write_end);
  std::string command_line = make_command_line(program, arguments);
  Launched child = launch(program, command_line,
                          {handle_of(pipe.read_end), handle_of(output), handle_of(errors_)},
                          CREATE_SUSPENDED | CREATE_NO_WINDOW);
  process_ = std::move(child.process);
  ::AssignProcessToJobObject(handle_of(job_), handle_of(process_));
  ::ResumeThread(handle_of(child.thread));
  Children& children = running_children();
  const std::lock_guard guard(children.lock);
  children.command_lines[handle_of(job_)] = std::move(command_line);
}

ChildProcess::~ChildProcess() {
  if (process_) {
    ::TerminateProcess(handle_of(process_), EXIT_FAILURE);
    kill_job(handle_of(job_));
    wait();
  }
  Children& children = running_children();
  const std::lock_guard guard(children.lock);
  children.command_lines.erase(handle_of(job_));
}

ExitStatus ChildProcess::wait() {
  input_.close();
  const DWORD status = wait_for_exit(process_);
  process_.close();
  return {.code = static_cast<int>(status)};
}

}  // namespace mote::platform

#endif
