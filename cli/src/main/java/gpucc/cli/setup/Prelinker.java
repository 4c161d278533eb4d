package gpucc.cli.setup;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Rewrites class files so that the AOT cache can hold all of their start-up work. JDK 25's cache
 * leaves out two things: the code that pattern switches and record methods generate at their first
 * call, and class files older than Java 6, such as picocli's. The first become ordinary static
 * methods; the second get stack maps and a newer version number.
 */
final class Prelinker implements ClassTransform {
  private static final String HELPER = "prelinked$";

  private final ClassModel model;
  private final List<InvokeDynamicInstruction> sites = new ArrayList<>();

  private Prelinker(ClassModel model) {
    this.model = model;
  }

  static void rewriteJar(Path jar) throws IOException {
    ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar));
        ZipOutputStream out = new ZipOutputStream(rewritten)) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        ZipEntry copy = new ZipEntry(entry.getName());
        copy.setTimeLocal(entry.getTimeLocal());
        out.putNextEntry(copy);
        out.write(
            entry.getName().endsWith(".class") ? rewrite(in.readAllBytes()) : in.readAllBytes());
      }
    }
    // This process may be reading the old file.
    Files.move(
        Files.write(jar.resolveSibling("prelinked"), rewritten.toByteArray()),
        jar,
        StandardCopyOption.ATOMIC_MOVE);
  }

  static byte[] rewrite(byte[] classFile) {
    ClassHierarchyResolver classPath =
        ClassHierarchyResolver.ofResourceParsing(Prelinker.class.getClassLoader());
    ClassFile files =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver().orElse(classPath)));
    ClassModel model = files.parse(classFile);
    return files.transformClass(model, new Prelinker(model));
  }

  private boolean isOld() {
    return model.majorVersion() < ClassFile.JAVA_6_VERSION;
  }

  @Override
  public void accept(ClassBuilder builder, ClassElement element) {
    if (element instanceof ClassFileVersion && isOld()) {
      builder.withVersion(ClassFile.JAVA_7_VERSION, 0);
    } else if (element instanceof MethodModel method && (isOld() || hasSites(method))) {
      builder.transformMethod(method, MethodTransform.transformingCode(this::replaceSite));
    } else {
      builder.with(element);
    }
  }

  private static boolean hasSites(MethodModel method) {
    return method.code().stream().flatMap(code -> code.elementStream()).anyMatch(Prelinker::isSite);
  }

  private static boolean isSite(CodeElement element) {
    return element instanceof InvokeDynamicInstruction site
        && (StaticSwitches.handles(site) || StaticRecordMethods.handles(site));
  }

  private void replaceSite(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeDynamicInstruction site && isSite(site)) {
      code.invokestatic(
          model.thisClass().asSymbol(),
          HELPER + sites.size(),
          site.typeSymbol(),
          model.flags().has(AccessFlag.INTERFACE));
      sites.add(site);
    } else {
      code.with(element);
    }
  }

  @Override
  public void atEnd(ClassBuilder builder) {
    int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
    for (int i = 0; i < sites.size(); i++) {
      InvokeDynamicInstruction site = sites.get(i);
      builder.withMethodBody(
          HELPER + i,
          site.typeSymbol(),
          flags,
          code -> {
            if (StaticSwitches.handles(site)) {
              StaticSwitches.write(code, site);
            } else {
              StaticRecordMethods.write(code, site);
            }
          });
    }
  }
}
