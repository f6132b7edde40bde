/* It needs what an entry commonly does, so it builds only where the compiler is whole. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "joust.h"

__attribute__((visibility("default"))) int print_power(double base, double exponent) {
    return printf("%f", pow(base, exponent));
}
