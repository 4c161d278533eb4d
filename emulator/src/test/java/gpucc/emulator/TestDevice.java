package gpucc.emulator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** A device with one module, whose kernels take only 8-byte arguments. */
final class TestDevice {
  final StringBuilder printed = new StringBuilder();
  final Device device;
  private final LoadedModule module;

  TestDevice(byte[] codeObject) {
    this(codeObject, new DeviceOptions(2, null, DeviceOptions.Checks.BYTES));
  }

  TestDevice(byte[] codeObject, DeviceOptions options) {
    device = new Device(options, (text, _) -> printed.append(new String(text, ISO_8859_1)));
    module = device.load(codeObject);
  }

  long allocate(int bytes) {
    return device.memory().allocate(bytes, Allocation.Kind.DEVICE).address();
  }

  long upload(byte[] bytes) {
    long address = allocate(bytes.length);
    NativeMemory.write(address, bytes);
    return address;
  }

  static int[] words(long address, int count) {
    int[] words = new int[count];
    NativeMemory.read(address, words, count);
    return words;
  }

  Kernel kernel(String name) {
    return Objects.requireNonNull(module.kernel(name), name);
  }

  void launch(String name, int blocks, int threads, long... arguments) {
    launch(name, new Launch(Dim3.of(blocks), Dim3.of(threads), 0), arguments);
  }

  void launch(String name, Launch launch, long... arguments) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * arguments.length).order(ByteOrder.LITTLE_ENDIAN);
    for (long argument : arguments) bytes.putLong(argument);
    device.launch(kernel(name), launch, bytes.array());
  }
}
