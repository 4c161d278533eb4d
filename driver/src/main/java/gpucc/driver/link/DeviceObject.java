package gpucc.driver.link;

import gpucc.driver.device.DeviceModule;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.ir.text.IrPrinter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The relocatable device code of one source file, as an object file stores it. The format is in
 * docs/relocatable-device-code.md; every later gpucc must still read every released version.
 *
 * @param cudaArchitecture its {@code __CUDA_ARCH__}, or 0 if it is not CUDA
 * @param modules unoptimised LLVM IR text by target id; empty in the record by which a device link
 *     says that it holds this file's code
 */
public record DeviceObject(
    String unitId,
    String sourceName,
    int level,
    int maxRegisters,
    int cudaArchitecture,
    Map<String, String> modules) {
  public static final String SECTION = ".gpucc_rdc";
  static final int VERSION = 2;
  static final String WAVE_64 = "/wave64";

  /** Version 1 marked atomics as not acting on managed or pinned memory, which nobody promised. */
  private static final String UNFOUNDED_MARKS =
      ", !amdgpu\\.no\\.fine\\.grained\\.memory !\\d+, !amdgpu\\.no\\.remote\\.memory !\\d+";

  /** A record of version 1 ends before this field. */
  private static final int UNTOLD_ARCHITECTURE = 750;

  /** "GPUCCRDC". */
  private static final long MAGIC = 0x4750554343524443L;

  /** Without {@code -cuid}, two builds of one file differ in their macros. */
  public static String unitId(Options options, String source) {
    String given = options.device.unitId;
    String identity =
        given != null ? given : Path.of(source).toAbsolutePath() + "\0" + options.macros;
    return Long.toHexString(
        UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits());
  }

  public static DeviceObject of(
      String unitId,
      String sourceName,
      Options.Device options,
      int cudaArchitecture,
      List<DeviceModule> modules) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (DeviceModule code : modules) {
      texts.put(
          code.target() + (options.wave64 ? WAVE_64 : ""),
          IrPrinter.printWithLocations(code.module()));
    }
    return new DeviceObject(
        unitId, sourceName, options.level, options.maxRegisters, cudaArchitecture, texts);
  }

  static boolean isAtStartOf(byte[] bytes) {
    return bytes.length >= Long.BYTES && ByteBuffer.wrap(bytes).getLong() == MAGIC;
  }

  /** Under another id, and for the same processors whatever their features, which IR ignores. */
  DeviceObject forAnyFeatures(String id) {
    Map<String, String> plain = new LinkedHashMap<>();
    modules.forEach((target, text) -> plain.putIfAbsent(target.replaceAll(":\\w+[-+]", ""), text));
    return new DeviceObject(id, sourceName, level, maxRegisters, cudaArchitecture, plain);
  }

  boolean isLinked() {
    return modules.isEmpty();
  }

  DeviceObject asLinked() {
    return new DeviceObject(unitId, sourceName, level, maxRegisters, cudaArchitecture, Map.of());
  }

  public byte[] toBytes() {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    try (DataOutputStream header = new DataOutputStream(whole)) {
      try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(payload))) {
        out.writeUTF(unitId);
        out.writeUTF(sourceName);
        out.writeInt(level);
        out.writeInt(maxRegisters);
        out.writeInt(modules.size());
        for (Map.Entry<String, String> module : modules.entrySet()) {
          out.writeUTF(module.getKey());
          out.writeInt(module.getValue().length());
          out.write(module.getValue().getBytes(StandardCharsets.ISO_8859_1));
        }
        out.writeInt(cudaArchitecture);
      }
      header.writeLong(MAGIC);
      header.writeInt(VERSION);
      header.writeInt(payload.size());
      payload.writeTo(header);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return whole.toByteArray();
  }

  /** The records of a section; a partial link leaves several, end to end. */
  static List<DeviceObject> read(byte[] section, String file) {
    List<DeviceObject> objects = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(section))) {
      while (in.available() > 0) {
        if (in.readLong() != MAGIC) throw new Failure(DriverMessage.DAMAGED_OBJECT, file);
        int version = in.readInt();
        if (version > VERSION) {
          throw new Failure(DriverMessage.NEWER_OBJECT, file, version, VERSION);
        }
        // Reading to the end makes the inflater check its checksum.
        byte[] payload =
            new InflaterInputStream(new ByteArrayInputStream(in.readNBytes(in.readInt())))
                .readAllBytes();
        objects.add(readPayload(new DataInputStream(new ByteArrayInputStream(payload)), version));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(DriverMessage.DAMAGED_OBJECT, file);
    }
    return objects;
  }

  private static DeviceObject readPayload(DataInputStream in, int version) throws IOException {
    String unitId = in.readUTF();
    String sourceName = in.readUTF();
    int level = in.readInt();
    int maxRegisters = in.readInt();
    Map<String, String> modules = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      modules.put(
          in.readUTF(), new String(in.readNBytes(in.readInt()), StandardCharsets.ISO_8859_1));
    }
    if (version == 1) modules.replaceAll((_, text) -> text.replaceAll(UNFOUNDED_MARKS, ""));
    int architecture = version == 1 ? UNTOLD_ARCHITECTURE : in.readInt();
    return new DeviceObject(unitId, sourceName, level, maxRegisters, architecture, modules);
  }
}
