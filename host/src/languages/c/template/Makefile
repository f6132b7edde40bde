# `make` builds the entry from every .c and .cpp file here but test.c, and `make test` tests it.
# To write C++, rename entry.c to entry.cpp. For a debugger, use `make clean all OPTIMIZE=-O0`.

LIBRARY := lib{{name}}.so
OPTIMIZE := -O2
COMMON := $(OPTIMIZE) -g -fPIC -fvisibility=hidden -Wall -Wextra

SOURCES := $(filter-out test.c,$(wildcard *.c *.cpp))
OBJECTS := $(SOURCES:%=build/%.o)
HEADERS := $(wildcard *.h *.hpp)
LINKER := $(if $(filter %.cpp,$(SOURCES)),$(CXX),$(CC))

.PHONY: all test clean

all: $(LIBRARY)

test: build/test
	build/test

clean:
	rm -rf build $(LIBRARY)

$(LIBRARY): $(OBJECTS)
	$(LINKER) -shared $(LDFLAGS) -o $@ $^ -lm

build/test: build/test.c.o $(OBJECTS)
	$(LINKER) $(LDFLAGS) -o $@ $^ -lm

build/%.c.o: %.c $(HEADERS) Makefile | build
	$(CC) -std=c11 -D_DEFAULT_SOURCE -Werror=implicit-function-declaration $(COMMON) $(CFLAGS) -c -o $@ $<

# In C++, -Wextra objects to the calls that a table leaves out.
build/%.cpp.o: %.cpp $(HEADERS) Makefile | build
	$(CXX) -std=c++20 $(COMMON) -Wno-missing-field-initializers $(CXXFLAGS) -c -o $@ $<

build:
	mkdir $@
