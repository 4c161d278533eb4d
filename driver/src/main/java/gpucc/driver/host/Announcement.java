package gpucc.driver.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.boundary.link.SymbolDump;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the host compiler's first run tells while it is still going. */
final class Announcement {
  private static final long POLL_NANOSECONDS = 10_000_000;

  /** The file of g++'s symbol dump, or null if none was asked for. */
  private final CompletableFuture<@Nullable Path> dump = new CompletableFuture<>();

  private volatile boolean isOver;

  /** Returns whether this is the first run. */
  boolean start(@Nullable Path dumpFile) {
    return dump.complete(dumpFile);
  }

  /** The first run has ended, or there will be none. */
  void end() {
    start(null);
    isOver = true;
  }

  void awaitStart() {
    dump.join();
  }

  /** Waits until the templates are instantiated. Null if the host compiler does not tell. */
  @Nullable SymbolDump symbols() {
    Path file = dump.join();
    if (file == null) return null;
    long sizeRead = 0;
    while (true) {
      boolean isLastLook = isOver;
      long size = file.toFile().length();
      if (size > sizeRead) {
        sizeRead = size;
        SymbolDump symbols = SymbolDump.read(new String(Tools.read(file), ISO_8859_1));
        if (symbols != null) return symbols;
      }
      if (isLastLook) return null;
      LockSupport.parkNanos(POLL_NANOSECONDS);
    }
  }
}
