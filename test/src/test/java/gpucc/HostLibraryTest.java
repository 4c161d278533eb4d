package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When device code reads the host's standard library, and what it then says of mistakes. */
class HostLibraryTest {
  private final Scratch scratch;

  HostLibraryTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private boolean readsIt(String statement) {
    scratch.write(
        "a.cu",
        "#include <algorithm>\nusing namespace std;\n__global__ void k(int *p) { "
            + statement
            + "; }");
    Command.Result result = scratch.gpucc("-v -c a.cu").run();
    assertEquals(0, result.status(), result.err());
    return result.err().contains(" -v -dM ");
  }

  @Test
  void onlyWhatTheSmallHeadersLackCostsTheTime() {
    assertFalse(readsIt("reverse(p, p + 3)"));
    assertTrue(readsIt("rotate(p, p + 1, p + 3)"));
  }

  @Test
  void onlyTheProgramsOwnMistakesAreShown() {
    scratch.write(
        "a.cu",
        """
        #include <algorithm>
        #include <iostream>
        #include <vector>
        __global__ void k(std::vector<int> *v, int *p) {
          std::rotate(p, p + 1, p + 3);
          std::rotat(p, p + 1, p + 3);
          *p = v->front();
          std::cout << "text";
        }
        """);
    String messages =
        scratch.refused(
            "-c a.cu",
            "did you mean 'rotate'",
            "cannot use a 'std::vector<int",
            "host variable 'std::cout'");
    assertFalse(messages.contains("a.cu:5:"), messages);
    assertTrue(messages.lines().filter(line -> line.contains("error:")).count() <= 4, messages);
  }

  @Test
  void whereTheHostWouldThrowTheDeviceTraps() {
    scratch.write(
        "a.cu",
        """
        #include <bitset>
        __global__ void k(int bit) { std::bitset<8>().test(bit); }
        int main() {
          k<<<1, 1>>>(7);
          if (cudaDeviceSynchronize() != cudaSuccess) return 1;
          k<<<1, 1>>>(8);
          if (cudaDeviceSynchronize() != cudaSuccess) puts("PASS");
        }
        """);
    scratch.gpucc("a.cu -o a").output();
    Programs.assertPasses(scratch.path("a"));
  }
}
