// Opens, uses and closes a library twice.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
  for (int round = 0; round < 2; round++) {
    void *library = dlopen(arguments[1], RTLD_NOW);
    if (!library) return puts(dlerror());
    int (*answer)(void) = dlsym(library, "answer");
    int first = answer();
    printf("%d %d\n", first, answer());
    dlclose(library);
  }
}
