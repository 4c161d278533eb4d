package gpucc.emulator.memory;

/** A range of this process's memory that kernels may touch. */
public record Allocation(long address, long size, Kind kind) {
  /** Where an allocation came from. */
  public enum Kind {
    DEVICE("device memory"),
    /** Pinned or registered host memory. */
    HOST("host memory"),
    MANAGED("managed memory"),
    /** A mapping, as a device sees it that may not write it. */
    READ_ONLY("mapped memory"),
    /** The writable part of a loaded code object. */
    VARIABLES("device variables"),
    /** The read-only part of a loaded code object. */
    CODE("code and constants"),
    /** A launch's arguments and dispatch packet. */
    ARGUMENTS("kernel arguments"),
    /** Buffers that the emulator provides, such as the one for printf. */
    RUNTIME("runtime buffer");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }

    /** Whether the host may write it while a kernel runs. */
    public boolean sharedWithHost() {
      return this == HOST || this == MANAGED;
    }

    public boolean writable() {
      return this != CODE && this != ARGUMENTS && this != READ_ONLY;
    }
  }

  /** Whether all of the {@code bytes} bytes at {@code start} lie inside. */
  public boolean contains(long start, long bytes) {
    return start >= address && start - address <= size - bytes;
  }

  public long end() {
    return address + size;
  }
}
