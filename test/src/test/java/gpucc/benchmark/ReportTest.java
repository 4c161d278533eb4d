package gpucc.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private final Report report = new Report();

  @Test
  void oneSlowFileBreaksATargetThatTheMeanMeets() {
    Series series = report.series(Goal.COMPILE);
    series.add("fast", 18);
    series.add("failed", Double.NaN);
    assertTrue(series.holds());
    series.add("slow", 0.5);
    assertEquals(3, series.mean(), 1e-9);
    assertEquals("slow", series.worst().name());
    assertFalse(series.holds());
  }

  @Test
  void aCostIsWorstWhereItIsHighest() {
    Series series = report.series(Goal.CYCLES, "gfx942");
    series.add("better", 0.5);
    series.add("worse", 1.05);
    assertEquals("worse", series.worst().name());
    assertTrue(series.holds());
  }

  @Test
  void theHostFloorHoldsAllOfTheHostCodeAndNoDeviceCode(@TempDir Path scratch) throws IOException {
    Path program = Project.root().resolve("examples/saxpy.cu");
    String assembly = HostFloor.command(program, scratch).with("-S", "-o", "-").output();
    assertTrue(assembly.contains("main:") && assembly.contains("results are right"), assembly);
    assertFalse(Files.readString(scratch.resolve("host.cpp")).contains("threadIdx"));
  }
}
