package gpucc.runtime;

import gpucc.emulator.LoadedModule.Variable;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.runtime.Box.Extent;

/** Copies and fills. What a call says is device memory must lie within one allocation. */
final class Copies {
  private static final int HOST_TO_DEVICE = 1;
  private static final int DEVICE_TO_HOST = 2;
  private static final int DEVICE_TO_DEVICE = 3;
  private static final int DEFAULT = 4;

  private record Copy(Box to, Box from, Extent extent) implements Runnable {
    @Override
    public void run() {
      for (long z = 0; z < extent.depth(); z++) {
        for (long y = 0; y < extent.height(); y++) {
          NativeMemory.copy(to.rowAddress(y, z), from.rowAddress(y, z), extent.width());
        }
      }
    }
  }

  /** Repeats the low {@code unit} bytes of {@code value}. */
  private record Fill(Box to, int value, int unit, Extent extent) implements Runnable {
    @Override
    public void run() {
      for (long z = 0; z < extent.depth(); z++) {
        for (long y = 0; y < extent.height(); y++) {
          NativeMemory.fill(to.rowAddress(y, z), extent.width(), unit, value);
        }
      }
    }
  }

  private final DeviceMemory memory;
  private final Modules modules;
  private final Streams streams;

  Copies(DeviceMemory memory, Modules modules, Streams streams) {
    this.memory = memory;
    this.modules = modules;
    this.streams = streams;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipMemcpy" -> copy(a.word(0), a.word(1), a.word(2), a.integer(3), 0);
      case "hipMemcpyAsync", "hipMemcpyWithStream" ->
          copy(a.word(0), a.word(1), a.word(2), a.integer(3), a.word(4));
      case "hipMemcpyHtoD" -> copy(a.word(0), a.word(1), a.word(2), HOST_TO_DEVICE, 0);
      case "hipMemcpyHtoDAsync" -> copy(a.word(0), a.word(1), a.word(2), HOST_TO_DEVICE, a.word(3));
      case "hipMemcpyDtoH" -> copy(a.word(0), a.word(1), a.word(2), DEVICE_TO_HOST, 0);
      case "hipMemcpyDtoHAsync" -> copy(a.word(0), a.word(1), a.word(2), DEVICE_TO_HOST, a.word(3));
      case "hipMemcpyDtoD" -> copy(a.word(0), a.word(1), a.word(2), DEVICE_TO_DEVICE, 0);
      case "hipMemcpyDtoDAsync" ->
          copy(a.word(0), a.word(1), a.word(2), DEVICE_TO_DEVICE, a.word(3));
      case "hipMemcpyPeer" -> copyBetweenDevices(a, 0);
      case "hipMemcpyPeerAsync" -> copyBetweenDevices(a, a.word(5));
      case "hipMemcpy2D" -> copyRows(a, 0);
      case "hipMemcpy2DAsync" -> copyRows(a, a.word(7));
      case "hipMemcpy3D" -> streams.submit(0, ofBox(a.pointer(0)));
      case "hipMemcpy3DAsync" -> streams.submit(a.word(1), ofBox(a.pointer(0)));
      case "hipMemcpyToSymbol" -> copyToSymbol(a, 0);
      case "hipMemcpyToSymbolAsync" -> copyToSymbol(a, a.word(5));
      case "hipMemcpyFromSymbol" -> copyFromSymbol(a, 0);
      case "hipMemcpyFromSymbolAsync" -> copyFromSymbol(a, a.word(5));
      case "hipMemset", "hipMemsetD8" -> fillElements(a, 1, 0);
      case "hipMemsetD16" -> fillElements(a, 2, 0);
      case "hipMemsetD32" -> fillElements(a, 4, 0);
      case "hipMemsetAsync", "hipMemsetD8Async" -> fillElements(a, 1, a.word(3));
      case "hipMemsetD16Async" -> fillElements(a, 2, a.word(3));
      case "hipMemsetD32Async" -> fillElements(a, 4, a.word(3));
      case "hipMemset2D" -> fillRows(a, 0);
      case "hipMemset2DAsync" -> fillRows(a, a.word(5));
      case "hipMemset3D" -> fillBox(a, 0);
      case "hipMemset3DAsync" -> fillBox(a, a.word(3));
      default -> {
        return false;
      }
    }
    return true;
  }

  private void copy(long to, long from, long size, int kind, long stream) {
    streams.submit(stream, ofBytes(to, from, size, kind));
  }

  Runnable ofBytes(long to, long from, long size, int kind) {
    return checked(new Box(to, size, 0), new Box(from, size, 0), new Extent(size, 1, 1), kind);
  }

  private void copyBetweenDevices(Arguments a, long stream) {
    HipError.INVALID_DEVICE.unless(a.integer(1) == 0 && a.integer(3) == 0);
    copy(a.word(0), a.word(2), a.word(4), DEVICE_TO_DEVICE, stream);
  }

  private void copyRows(Arguments a, long stream) {
    Box to = new Box(a.word(0), a.word(1), 0);
    Box from = new Box(a.word(2), a.word(3), 0);
    streams.submit(stream, checked(to, from, new Extent(a.word(4), a.word(5), 1), a.integer(6)));
  }

  /** Reads a {@code hipMemcpy3DParms}: each side is an array, a position and a pitched pointer. */
  Runnable ofBox(long parameters) {
    Box from = Box.pitched(parameters + 32).from(Extent.at(parameters + 8));
    Box to = Box.pitched(parameters + 96).from(Extent.at(parameters + 72));
    return checked(to, from, Extent.at(parameters + 128), NativeMemory.getInt(parameters + 152));
  }

  private void copyToSymbol(Arguments a, long stream) {
    long to = within(modules.variable(a.word(0)), a.word(3), a.word(2));
    HipError.INVALID_MEMCPY_DIRECTION.unless(a.integer(4) != 0 && a.integer(4) != DEVICE_TO_HOST);
    copy(to, a.word(1), a.word(2), a.integer(4), stream);
  }

  private void copyFromSymbol(Arguments a, long stream) {
    long from = within(modules.variable(a.word(1)), a.word(3), a.word(2));
    HipError.INVALID_MEMCPY_DIRECTION.unless(a.integer(4) > HOST_TO_DEVICE);
    copy(a.word(0), from, a.word(2), a.integer(4), stream);
  }

  private static long within(Variable variable, long offset, long size) {
    HipError.INVALID_VALUE.unless(offset >= 0 && size >= 0 && size <= variable.size() - offset);
    return variable.address() + offset;
  }

  private Runnable checked(Box to, Box from, Extent extent, int kind) {
    HipError.INVALID_MEMCPY_DIRECTION.unless(kind >= 0 && kind <= DEFAULT);
    if (extent.isEmpty()) return new Copy(to, from, Extent.NONE);
    // Like the real runtimes, this goes by the addresses when the direction is stated wrongly, but
    // it refuses a copy that is said to involve the device and touches no allocation at all.
    boolean toKnown = check(to, extent);
    boolean known = check(from, extent) || toKnown;
    HipError.INVALID_VALUE.unless(known || kind == 0 || kind == DEFAULT);
    return new Copy(to, from, extent);
  }

  private void fillElements(Arguments a, int unit, long stream) {
    long size = a.word(2) * unit;
    int value = NativeMemory.get(a.address(1), unit);
    fill(new Fill(new Box(a.word(0), size, 0), value, unit, new Extent(size, 1, 1)), stream);
  }

  private void fillRows(Arguments a, long stream) {
    Box to = new Box(a.word(0), a.word(1), 0);
    fill(new Fill(to, a.integer(2), 1, new Extent(a.word(3), a.word(4), 1)), stream);
  }

  private void fillBox(Arguments a, long stream) {
    fill(new Fill(Box.pitched(a.address(0)), a.integer(1), 1, Extent.at(a.address(2))), stream);
  }

  /** Reads a {@code hipMemsetParams}, whose pitch counts only if there are several rows. */
  Runnable ofFillNode(long parameters) {
    int unit = NativeMemory.getInt(parameters + 8);
    HipError.INVALID_VALUE.unless(unit == 1 || unit == 2 || unit == 4);
    Extent extent =
        new Extent(
            NativeMemory.getLong(parameters + 40) * unit, NativeMemory.getLong(parameters + 16), 1);
    long pitch = extent.height() > 1 ? NativeMemory.getLong(parameters + 24) : extent.width();
    Box to = new Box(NativeMemory.getLong(parameters), pitch, 0);
    return checked(new Fill(to, NativeMemory.getInt(parameters + 32), unit, extent));
  }

  private void fill(Fill fill, long stream) {
    streams.submit(stream, checked(fill));
  }

  private Runnable checked(Fill fill) {
    if (fill.extent().isEmpty()) return new Fill(fill.to(), 0, 1, Extent.NONE);
    HipError.INVALID_VALUE.unless(check(fill.to(), fill.extent()));
    return fill;
  }

  /** Refuses a box that leaves its allocation, and says whether it is in one. */
  private boolean check(Box box, Extent extent) {
    HipError.INVALID_VALUE.unless(box.address() != 0);
    HipError.INVALID_PITCH.unless(extent.width() <= box.rowPitch());
    long span = box.span(extent);
    HipError.INVALID_VALUE.unless(extent.width() > 0 && span >= extent.width());
    Allocation allocation = memory.find(box.address());
    HipError.INVALID_VALUE.unless(allocation == null || allocation.contains(box.address(), span));
    return allocation != null;
  }
}
