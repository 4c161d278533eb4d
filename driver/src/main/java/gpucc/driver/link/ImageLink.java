package gpucc.driver.link;

import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.device.PtxFrontEnd;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.isa.Target;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a code object from images of device code: PTX, the text that gpucc writes in its place,
 * relocatable device code, and objects and archives that hold some.
 */
public record ImageLink(Options options, Session session, Diagnostics diagnostics) {
  private static final String ELF = "\177ELF";
  private static final String ARCHIVE = "!<arch>\n";
  private static final String BUNDLE = "__CLANG_OFFLOAD_BUNDLE__";
  private static final String LINKER_SCRIPT = "/* A linker script. */";
  private static final int MACHINE_OFFSET = 18;
  private static final String AMD_MACHINE = "\340\0";

  /** {@code architecture} is the code's {@code __CUDA_ARCH__}, or 0. */
  public record Linked(byte[] code, int architecture) {}

  /** An input as {@link #link} takes it most quickly, with the mistakes of its text reported. */
  public SourceFile prepare(SourceFile image) {
    String text = textOf(image);
    if (isCodeObject(text) || objectsIn(image, text) != null) return image;
    return new SourceFile(image.name(), translate(image).toBytes(), false);
  }

  public Linked link(List<SourceFile> images) {
    List<DeviceObject> roots = new ArrayList<>();
    List<DeviceObject> libraries = new ArrayList<>();
    List<SourceFile> finished = new ArrayList<>();
    for (SourceFile image : images) {
      String text = textOf(image);
      if (isCodeObject(text)) {
        finished.add(image);
        continue;
      }
      List<DeviceObject> objects = objectsIn(image, text);
      if (objects == null && images.size() == 1) return compileAlone(image);
      for (DeviceObject object : objects == null ? List.of(translate(image)) : objects) {
        // Programs compile many sources under one name, which would give them one id.
        DeviceObject distinct = object.forAnyFeatures("input" + (roots.size() + libraries.size()));
        if (!object.isLinked()) (text.startsWith(ARCHIVE) ? libraries : roots).add(distinct);
      }
    }
    if (roots.isEmpty() && finished.size() == 1) return new Linked(finished.getFirst().bytes(), 0);
    if (!finished.isEmpty()) {
      throw new Failure(DriverMessage.ALREADY_LINKED, finished.getFirst().name());
    }
    if (roots.isEmpty()) throw new Failure(DriverMessage.NOTHING_TO_LINK);
    DeviceLink link = new DeviceLink(options, session, diagnostics, roots, libraries);
    return new Linked(finish(link.backEnd(), link.modules()), link.lowestArchitecture());
  }

  /**
   * Links relocatable code and no more. {@code inspector} sees each module before it is optimised.
   */
  public byte[] linkRelocatable(List<SourceFile> images, Consumer<Module> inspector) {
    List<DeviceObject> objects = new ArrayList<>();
    for (SourceFile image : images) {
      for (DeviceObject object : DeviceObject.read(image.bytes(), image.name())) {
        objects.add(object.forAnyFeatures("input" + objects.size()));
      }
    }
    if (objects.isEmpty()) throw new Failure(DriverMessage.NOTHING_TO_LINK);
    DeviceLink link = new DeviceLink(options, session, diagnostics, objects, List.of());
    List<DeviceModule> modules = link.modules();
    for (DeviceModule code : modules) inspector.accept(code.module());
    return finish(link.backEnd(), modules);
  }

  /** A lone module need not be printed and read again. */
  private Linked compileAlone(SourceFile ptx) {
    PtxFrontEnd frontEnd = new PtxFrontEnd(ptx, session, diagnostics);
    List<DeviceModule> modules = generate(frontEnd);
    for (DeviceModule code : modules) DeviceLink.closed(code.module());
    DeviceBackEnd.Tuning tuning =
        new DeviceBackEnd.Tuning(options.device.level, options.device.maxRegisters, true);
    return new Linked(
        finish(new DeviceBackEnd(options, tuning, session, diagnostics), modules),
        frontEnd.architecture());
  }

  private byte[] finish(DeviceBackEnd backEnd, List<DeviceModule> modules) {
    return options.stage.compareTo(Stage.CHECK) <= 0 ? new byte[0] : backEnd.alone(modules);
  }

  private List<DeviceModule> generate(PtxFrontEnd frontEnd) {
    List<DeviceModule> modules = new ArrayList<>();
    for (Target target : Targets.of(options.device, Targets.TOPOLOGY)) {
      modules.add(frontEnd.generate(target));
    }
    return modules;
  }

  private DeviceObject translate(SourceFile ptx) {
    PtxFrontEnd frontEnd = new PtxFrontEnd(ptx, session, diagnostics);
    return DeviceObject.of(
        "", ptx.name(), options.device, frontEnd.architecture(), generate(frontEnd));
  }

  private static String textOf(SourceFile image) {
    return image.text(0, image.bytes().length);
  }

  private static boolean isCodeObject(String image) {
    return image.startsWith(BUNDLE)
        || (image.startsWith(ELF) && image.startsWith(AMD_MACHINE, MACHINE_OFFSET));
  }

  /** Null for PTX. */
  private static @Nullable List<DeviceObject> objectsIn(SourceFile image, String text) {
    if (DeviceObject.isAtStartOf(image.bytes())) {
      return DeviceObject.read(image.bytes(), image.name());
    }
    if (text.startsWith(ELF) || text.startsWith(ARCHIVE)) {
      return ObjectFiles.read(ByteBuffer.wrap(image.bytes()), Path.of(image.name())).objects();
    }
    // Programs add libcudadevrt.a, whose functions gpucc has in its headers.
    if (text.startsWith(LINKER_SCRIPT)) return List.of();
    if (text.isBlank() || text.indexOf(0) >= 0) {
      throw new Failure(DriverMessage.NOT_DEVICE_CODE, image.name());
    }
    return PtxText.read(text, image.name());
  }
}
