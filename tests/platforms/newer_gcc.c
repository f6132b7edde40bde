/* Makes GCC 5 for Windows pass for a newer one. It runs COMPILER with its own arguments, but for
   the two that GCC 5 does not know. */
#include <wchar.h>
#include <windows.h>

/* Both words have the same length. */
static void replace(wchar_t *line, const wchar_t *word, const wchar_t *other) {
    wchar_t *found = wcsstr(line, word);
    if (found) wmemcpy(found, other, wcslen(word));
}

int main(void) {
    wchar_t *own = GetCommandLineW(), compiler[MAX_PATH];
    static wchar_t line[32768];
    if (!SearchPathW(NULL, COMPILER, L".exe", MAX_PATH, compiler, NULL)) return 127;
    /* Joust quotes a program's name, and GCC finds its parts by its own. */
    swprintf(line, ARRAYSIZE(line), L"\"%ls%ls", compiler, wcschr(own + 1, L'"'));
    replace(line, L"-std=c++20", L"-std=c++17");
    replace(line, L"-ffile-prefix-map", L"-Dfile_prefix_map");

    STARTUPINFOW start;
    PROCESS_INFORMATION child;
    DWORD status;
    GetStartupInfoW(&start);
    if (!CreateProcessW(compiler, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) return 127;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
