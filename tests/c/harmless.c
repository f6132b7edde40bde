/* A Mine-opoly entry that calls every function of C and POSIX that only computes, tells the time,
 * prints or asks about its own process, and that may make a system call to do so. None may forfeit.
 * A wrong answer fails an assertion, which names it. */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <error.h>
#include <execinfo.h>
#include <fcntl.h>
#include <fenv.h>
#include <fmtmsg.h>
#include <fnmatch.h>
#include <grp.h>
#include <iconv.h>
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <monetary.h>
#include <nl_types.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <termios.h>
#include <threads.h>
#include <time.h>
#include <ucontext.h>
#include <ulimit.h>
#include <unistd.h>
#include <wchar.h>

/* Keeps the compiler from dropping a call, or objecting that its result is unused. */
static volatile intptr_t sink;
#define TRY(call) (sink = (intptr_t)(call))

static char text[4096];
static const struct timespec moment = {0, 1000};

static void printing(void) {
    perror("perror");
    psignal(SIGINT, "psignal");
    warn("warn");
    error(0, ENOENT, "error");
    TRY(fmtmsg(MM_PRINT, "a:b", MM_INFO, "fmtmsg", NULL, NULL));
    assert(dprintf(1, "dprintf\n") == 8);
    assert(writev(1, (struct iovec[]){{"wri", 3}, {"tev\n", 4}}, 2) == 7);
    FILE *second = fdopen(1, "w");
    assert(second && fputs("fdopen\n", second) >= 0 && fflush(second) == 0);
    assert(getchar() == EOF && !isatty(1));
    TRY(fflush(stdin)), TRY(ftell(stdout)), TRY(fseek(stdout, 0, SEEK_END)), rewind(stdin);
    TRY(fsync(1)), TRY(fdatasync(1)), TRY(dup(1)), TRY(dup2(1, 2)), TRY(pwrite(1, "", 0, 0));
    TRY(ttyname(1)), TRY(tcgetattr(0, &(struct termios){0})), TRY(tcdrain(1)), TRY(ctermid(NULL));
    TRY(fcntl(1, F_GETFD)), TRY(posix_fadvise(0, 0, 0, 0)), TRY(readv(0, NULL, 0));
    TRY(fstat(1, &(struct stat){0})), TRY(fstatvfs(1, &(struct statvfs){0}));
    TRY(poll(&(struct pollfd){0, POLLIN, 0}, 1, 0));
    FILE *memory = fmemopen(text, sizeof text, "w");
    assert(memory && fprintf(memory, "%'d %m", 1000) > 0 && fclose(memory) == 0);
    malloc_stats();
}

static void dates(void) {
    time_t day = 86400;
    assert(strcmp(ctime(&day), "Fri Jan  2 00:00:00 1970\n") == 0);
    assert(gmtime(&day)->tm_mday == 2 && mktime(localtime(&day)) == day);
    assert(strftime(text, sizeof text, "%c %Z", localtime(&day)) && strstr(text, "UTC"));
    TRY(strptime("1970", "%Y", &(struct tm){0})), TRY(getdate("today"));
    setenv("TZ", "Europe/Paris", 1), tzset(), setenv("TZ", "EST5EDT", 1), tzset(), unsetenv("TZ");
}

static void clocks(void) {
    struct timespec now;
    for (clockid_t id = 0; id <= CLOCK_TAI; id++) clock_gettime(id, &now), clock_getres(id, &now);
    clockid_t own;
    assert(clock_getcpuclockid(0, &own) == 0 && clock_gettime(own, &now) == 0);
    assert(clock_getcpuclockid(getpid(), &own) == 0 && clock_gettime(own, &now) == 0);
    assert(pthread_getcpuclockid(pthread_self(), &own) == 0 && clock_gettime(own, &now) == 0);
    assert(clock() >= 0 && times(&(struct tms){0}) != -1 && timespec_get(&now, TIME_UTC));
    TRY(gettimeofday(&(struct timeval){0}, NULL)), TRY(time(NULL));
    TRY(ntp_gettime(&(struct ntptimeval){0})), TRY(getitimer(ITIMER_REAL, &(struct itimerval){0}));
}

static void waiting(void) {
    assert(sleep(0) == 0 && usleep(1) == 0 && nanosleep(&moment, NULL) == 0);
    assert(clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL) == 0);
    assert(poll(NULL, 0, 1) == 0 && select(0, NULL, NULL, NULL, &(struct timeval){0, 1}) == 0);
    assert(pselect(0, NULL, NULL, NULL, &moment, NULL) == 0 && ppoll(NULL, 0, &moment, NULL) == 0);
    assert(thrd_sleep(&moment, NULL) == 0 && sched_yield() == 0);

    struct timespec soon;
    timespec_get(&soon, TIME_UTC);
    sem_t semaphore;
    assert(sem_init(&semaphore, 1, 0) == 0 && sem_timedwait(&semaphore, &soon) && errno == ETIMEDOUT);
    assert(sem_post(&semaphore) == 0 && sem_wait(&semaphore) == 0);
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    pthread_mutex_lock(&mutex);
    assert(pthread_cond_timedwait(&condition, &mutex, &soon) == ETIMEDOUT);
    assert(pthread_mutex_timedlock(&mutex, &soon) == ETIMEDOUT);
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setprotocol(&kind, PTHREAD_PRIO_INHERIT);
    TRY(pthread_mutex_init(&(pthread_mutex_t){0}, &kind));
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 1), pthread_barrier_wait(&barrier);
}

static void languages(void) {
    assert(setlocale(LC_ALL, ""));
    TRY(setlocale(LC_ALL, "en_US.UTF-8")), TRY(newlocale(LC_ALL_MASK, "de_DE", NULL));
    TRY(setlocale(LC_ALL, "C.UTF-8")), TRY(mbstowcs((wchar_t[8]){0}, "é", 8));
    TRY(gettext("hello")), TRY(strerror(ENOENT)), TRY(strsignal(SIGINT)), TRY(catopen("entry", 0));
    TRY(nl_langinfo(CODESET)), TRY(strfmon(text, sizeof text, "%n", 1.5)), TRY(strcoll("a", text));
    TRY(iconv_open("UTF-16", "UTF-8")), TRY(iconv_open("ASCII//TRANSLIT", "UTF-8"));
    regex_t pattern;
    assert(regcomp(&pattern, "a+", REG_EXTENDED) == 0 && regexec(&pattern, "baa", 0, NULL, 0) == 0);
    assert(fnmatch("*.c", "a.c", 0) == 0 && setlocale(LC_ALL, "C"));
}

static void the_machine(void) {
    for (int name = 0; name < 300; name++) TRY(sysconf(name)), TRY(confstr(name, text, sizeof text));
    assert(sysconf(_SC_NPROCESSORS_ONLN) == 1 && sysconf(_SC_NPROCESSORS_CONF) == 1);
    assert(get_nprocs() == 1 && gethostname(text, sizeof text) == 0);
    assert(uname(&(struct utsname){0}) == 0);
    TRY(getdomainname(text, sizeof text)), TRY(get_phys_pages()), TRY(getauxval(AT_PAGESZ));
    TRY(getloadavg((double[3]){0}, 3)), TRY(sched_getcpu()), TRY(gethostid());
}

static void itself(void) {
    uid_t ids[3];
    assert(getuid() == geteuid() && getgid() == getegid() && getresuid(ids, ids + 1, ids + 2) == 0);
    TRY(getresgid(ids, ids + 1, ids + 2)), TRY(getgroups(0, NULL)), TRY(umask(0));
    TRY(getppid()), TRY(getpgrp()), TRY(getpgid(0)), TRY(getsid(0)), TRY(gettid());
    TRY(getlogin()), TRY(getpwuid(getuid())), TRY(getgrgid(getgid())), TRY(getcwd(text, sizeof text));
    struct rlimit limit;
    assert(getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur == 16 << 20);
    assert(getrusage(RUSAGE_SELF, &(struct rusage){0}) == 0 && getpriority(PRIO_PROCESS, 0) == 0);
    assert(kill(getpid(), 0) == 0 && raise(0) == 0 && environ[0] == NULL);
    TRY(getdtablesize()), TRY(ulimit(UL_GETFSIZE));

    struct sched_param priority;
    cpu_set_t processors;
    int policy;
    assert(sched_getaffinity(0, sizeof processors, &processors) == 0 && CPU_COUNT(&processors) == 1);
    TRY(sched_getscheduler(0)), TRY(sched_getparam(0, &priority));
    TRY(sched_get_priority_max(SCHED_OTHER)), TRY(sched_get_priority_min(SCHED_OTHER));
    TRY(sched_rr_get_interval(0, &(struct timespec){0}));
    TRY(pthread_getschedparam(pthread_self(), &policy, &priority));
    TRY(pthread_setname_np(pthread_self(), "entry")), TRY(pthread_getname_np(pthread_self(), text, 16));
    TRY(pthread_getattr_np(pthread_self(), &(pthread_attr_t){0}));

    void *frames[16];
    int depth = backtrace(frames, 16);
    TRY(backtrace_symbols(frames, depth)), backtrace_symbols_fd(frames, 1, 2);
    TRY(dladdr(text, &(Dl_info){0})), TRY(dlsym(RTLD_DEFAULT, "sin")), TRY(dlopen(NULL, RTLD_NOW));
}

static void signals(void) {
    sigset_t set;
    sigfillset(&set);
    assert(signal(SIGINT, SIG_IGN) != SIG_ERR && sigprocmask(SIG_BLOCK, &set, NULL) == 0);
    TRY(sigpending(&set)), TRY(sigtimedwait(&set, NULL, &moment)), TRY(sigaltstack(NULL, &(stack_t){0}));
    assert(alarm(0) == 0 && setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL) == 0);
    sigjmp_buf place;
    if (!sigsetjmp(place, 1)) siglongjmp(place, 1);
    assert(getcontext(&(ucontext_t){0}) == 0);
}

static int by_value(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

static void computing(void) {
    size_t size = 1 << 20;
    char *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(block != MAP_FAILED && getentropy(block, 256) == 0 && getrandom(block, 9999, 0) == 9999);
    qsort(block, 10000, 1, by_value);
    TRY(mlock(block, 1)), TRY(munlock(block, 1)), TRY(mlockall(MCL_CURRENT)), TRY(munlockall());
    TRY(msync(block, size, MS_SYNC)), TRY(mincore(block, 1, (unsigned char *)text));
    TRY(posix_madvise(block, size, POSIX_MADV_WILLNEED)), TRY(madvise(block, size, MADV_DONTDUMP));
    free(realloc(aligned_alloc(4096, size), 8 * size)), TRY(malloc_trim(0));
    TRY(fesetround(FE_TONEAREST)), TRY(tgamma(rand() % 5 + drand48() + 1));
    /* What newer glibc asks for before it draws randomness. */
    assert(mmap(NULL, 4096, PROT_READ, 0x08 | MAP_ANONYMOUS, -1, 0) == MAP_FAILED && errno == EINVAL);
}

static uint32_t turn_action(void) {
    static int turn;
    if (turn++ == 0) {
        printing(), dates(), clocks(), waiting(), languages();
        the_machine(), itself(), signals(), computing();
        puts("all done");
    }
    return 8;
}

const struct {
    uint32_t version, size;
    void *lifecycle[5], *initialize;
    uint32_t (*turn_action)(void);
    void *notices[2], *end_round;
} joust_mineopoly_v1 = {.version = 1, .size = sizeof joust_mineopoly_v1, .turn_action = turn_action};
