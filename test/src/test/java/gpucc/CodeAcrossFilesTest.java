package gpucc;

import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of relocatable device code agree on calls, virtual bases and merged definitions. */
class CodeAcrossFilesTest {
  private static final String SHARED =
      """
      #include <cstdio>
      struct Base { __device__ virtual int id() const; };
      struct Middle : virtual Base { int x; __device__ Middle(int); __device__ int id() const override; };
      struct Big { int v[30]; };
      typedef int (Base::*Query)() const;
      inline __device__ int merged() { static int calls; return ++calls; }
      static __device__ int own() { static int calls; return ++calls; }
      extern __device__ const int table[2];
      __device__ Big add(float3, Big);
      __device__ Query touch();
      """;
  private static final String LIBRARY =
      """
      __device__ int Base::id() const { return 1; }
      __device__ int Middle::id() const { return x; }
      __device__ Middle::Middle(int n) : x(n) { x += static_cast<Base*>(this)->id(); }
      __device__ const int table[2] = {7, 8};
      __device__ Big add(float3 f, Big big) { big.v[29] += f.z; return big; }
      __device__ Query touch() { merged(); own(); return &Base::id; }
      """;
  private static final String PROGRAM =
      """
      struct Last : Middle { long spacer; __device__ Last() : Middle(5) {} };
      __global__ void check() {
        static __managed__ int three = 3;
        Query query = touch();
        bool ok = query == &Base::id && (Last().*query)() == 10 && merged() == 2 && own() == 1;
        printf(ok && table[1] == 8 && add({1, 2, 3}, {}).v[29] == three ? "PASS\\n" : "FAIL\\n");
      }
      int main() { check<<<1, 1>>>(); return cudaDeviceSynchronize(); }
      """;

  @Test
  void passes(@TempDir Path directory) throws IOException {
    Path library = Files.writeString(directory.resolve("library.cu"), SHARED + LIBRARY);
    Path program = Files.writeString(directory.resolve("program.cu"), SHARED + PROGRAM);
    Path executable = directory.resolve("program");
    Project.gpucc("-rdc=true", library, program, "-o", executable).output();
    Programs.assertPasses(executable);
  }
}
