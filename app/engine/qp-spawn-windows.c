/* Not GLib's own spawning: from a program with no console, it opens a console window for each
 * child. */
#include "qp-spawn.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* Backslashes count double only before a quote. */
static void
append_argument (GString *line, const char *argument)
{
  gboolean quoted = *argument == '\0' || strpbrk (argument, " \t\"") != NULL;

  g_string_append (line, quoted ? "\"" : "");
  for (const char *c = argument; *c != '\0'; c++)
    {
      char next = c[strspn (c, "\\")];

      if (*c == '"' || (*c == '\\' && quoted && (next == '"' || next == '\0')))
        g_string_append_c (line, '\\');
      g_string_append_c (line, *c);
    }
  g_string_append (line, quoted ? "\" " : " ");
}

/* Engines look for their networks beside argv[0], so a name on PATH becomes a full path. */
static wchar_t *
join_arguments (char **argv)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *path = g_find_program_in_path (argv[0]);

  append_argument (line, path != NULL ? path : argv[0]);
  while (*++argv != NULL)
    append_argument (line, *argv);
  return g_utf8_to_utf16 (line->str, (glong) line->len - 1, NULL, NULL, NULL);
}

/* Returns our end as a descriptor. */
static int
open_pipe (HANDLE *theirs, gboolean we_read)
{
  HANDLE ours = NULL;

  if (!CreatePipe (we_read ? &ours : theirs, we_read ? theirs : &ours, NULL, 0))
    return -1;
  SetHandleInformation (*theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return _open_osfhandle ((intptr_t) ours,
                          _O_BINARY | _O_NOINHERIT | (we_read ? _O_RDONLY : _O_WRONLY));
}

/* Of our handles it inherits its own three alone: not a socket, nor another child's pipe. */
static DWORD
create_process (char **argv, HANDLE handles[3], PROCESS_INFORMATION *process)
{
  g_autofree wchar_t *line = join_arguments (argv);
  STARTUPINFOEXW start = { .StartupInfo = { .cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = handles[0],
                                            .hStdOutput = handles[1],
                                            .hStdError = handles[2] } };
  SIZE_T size = 0;
  DWORD failure = 0;

  InitializeProcThreadAttributeList (NULL, 1, 0, &size);
  start.lpAttributeList = g_malloc (size);
  InitializeProcThreadAttributeList (start.lpAttributeList, 1, 0, &size);
  if (!UpdateProcThreadAttribute (start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  handles, 3 * sizeof *handles, NULL, NULL)
      || !CreateProcessW (NULL, line, NULL, NULL, TRUE,
                          CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, NULL,
                          NULL, &start.StartupInfo, process))
    failure = GetLastError ();
  DeleteProcThreadAttributeList (start.lpAttributeList);
  g_free (start.lpAttributeList);
  return failure;
}

static HANDLE
put_in_job (HANDLE process)
{
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
    .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
  };
  HANDLE job = CreateJobObjectW (NULL, NULL);

  SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject (job, process);
  return job;
}

gboolean
qp_process_start (QpProcess *self, char **argv, GError **error)
{
  HANDLE handles[3] = { NULL };
  PROCESS_INFORMATION process = { 0 };
  g_autofree char *cause = NULL;
  DWORD failure;

  self->input = open_pipe (&handles[0], FALSE);
  self->output = open_pipe (&handles[1], TRUE);
  self->errors = open_pipe (&handles[2], TRUE);
  failure = create_process (argv, handles, &process);
  for (guint i = 0; i < G_N_ELEMENTS (handles); i++)
    CloseHandle (handles[i]);

  if (failure != 0)
    {
      _close (self->input);
      _close (self->output);
      _close (self->errors);
      g_set_error_literal (error, G_SPAWN_ERROR,
                           failure == ERROR_FILE_NOT_FOUND || failure == ERROR_PATH_NOT_FOUND
                             ? G_SPAWN_ERROR_NOENT
                             : G_SPAWN_ERROR_FAILED,
                           cause = g_win32_error_message ((int) failure));
      return FALSE;
    }

  self->pid = process.hProcess;
  self->job = put_in_job (process.hProcess);
  ResumeThread (process.hThread);
  CloseHandle (process.hThread);
  return TRUE;
}

void
qp_process_kill (QpProcess *self)
{
  TerminateProcess (self->pid, 1);
  CloseHandle (self->job);
  WaitForSingleObject (self->pid, INFINITE);
  CloseHandle (self->pid);
}
