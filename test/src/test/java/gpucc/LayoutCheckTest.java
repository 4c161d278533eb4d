package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A class that the two sides lay out differently never passes in silence. */
class LayoutCheckTest {
  private static final String PRELUDE =
      """
      #ifdef __CUDA_ARCH__
      #define SIDE(host, device) device
      #else
      #define SIDE(host, device) host
      #endif
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          struct S { SIDE(int, long) a; }; __global__ void k(S *s) { s->a = 1; } \
          | error: the size of 'S' is 4 on the host but 8 on the device
          class S { SIDE(short, char) a; char b; int c; }; struct O { S **s; }; __global__ void k(O o) { ++*o.s; } \
          | error: the offset of 'S::b' is 2 on the host but 1 on the device
          typedef struct { alignas(SIDE(4, 8)) int a; int b; } S; __device__ S table[2]; \
          | error: the alignment of 'S' is 4 on the host but 8 on the device
          template <class T> struct S { T &r; union { T a[SIDE(1, 4)]; }; }; \
          template <class T> __global__ void k(T *t) { t->a[0] = 0; } void f(S<int> s) { k<<<1, 1>>>(&s); } \
          | error: the size of 'S<int>' is 16 on the host but 24 on the device
          struct S { int a[SIDE(1, 2)]; }; __global__ void k(void *p) { ((S *)p)[1].a[0] = 1; } \
          | warning: the size of 'S' is 4 on the host but 8 on the device
          struct S { int a[SIDE(1, 2)]; }; __global__ void k() {} | ``
          """)
  void reportsTheFirstDifference(String source, String message) {
    Scratch scratch = new Scratch(directory);
    scratch.write("a.cu", PRELUDE + source);
    if (message.startsWith("error")) {
      scratch.refused("-c a.cu", message);
    } else if (message.isEmpty()) {
      assertEquals("", scratch.gpucc("-Werror -c a.cu").output());
    } else {
      scratch.gpucc("-c a.cu").output();
      scratch.refused("-Werror -c a.cu", message.replace("warning", "error"));
    }
  }
}
