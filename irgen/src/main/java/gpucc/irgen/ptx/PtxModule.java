package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Builder;
import gpucc.ir.CallingConvention;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Location;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.Visibility;
import gpucc.ir.edit.Edges;
import gpucc.irgen.ptx.PtxOutline.Alias;
import gpucc.irgen.ptx.PtxOutline.Mistake;
import gpucc.irgen.ptx.PtxOutline.Routine;
import gpucc.irgen.ptx.PtxOutline.Statement;
import gpucc.irgen.ptx.PtxOutline.Variables;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Translates a whole PTX module. It declares every name first, and then gives each function's body
 * to a {@link PtxMachine}, as inline assembly does with its text.
 */
public final class PtxModule {
  /** The metadata of a symbol that other modules cannot name, but the program can look up. */
  public static final String FINDABLE = "gpucc.findable";

  /** The attribute of a function whose scalars all travel as integers. */
  public static final String PASSES_BITS = "gpucc-ptx";

  /** The functions that a module declares, and NVIDIA's driver defines. */
  public static final List<String> SYSTEM_CALLS =
      List.of("vprintf", "malloc", "free", "__assertfail");

  private static final int FIRST_WITH_DENORMALS = 200;
  private static final int MAX_THREADS = 1024;
  private static final int MAX_KERNEL_PARAMETER_BYTES = 32764;

  /** What the translation needs from the rest of the compiler. */
  public interface Surroundings {
    /** The device library, for the function that a builder writes. */
    PtxLibrary library(Builder builder);

    Location locationOf(int offset);

    /** Those of any function of a CUDA program. */
    Attributes functionAttributes();

    int wavefrontSize();
  }

  private final PtxOutline outline;
  private final Module module;
  private final Surroundings surroundings;
  private final Map<String, PtxScopes.Symbol> symbols = new HashMap<>();
  private final Set<String> defined = new HashSet<>();
  private int offset;

  private PtxModule(PtxOutline outline, Module module, Surroundings surroundings) {
    this.outline = outline;
    this.module = module;
    this.surroundings = surroundings;
  }

  /**
   * Adds the outline's functions and variables to an empty module.
   *
   * @throws Mistake at the first thing that is wrong or not supported
   */
  public static void translate(PtxOutline outline, Module module, Surroundings surroundings) {
    PtxModule reader = new PtxModule(outline, module, surroundings);
    try {
      for (Statement statement : outline.statements) reader.declare(statement);
      for (Statement statement : outline.statements) {
        if (statement instanceof Alias alias) reader.alias(alias);
      }
      for (Statement statement : outline.statements) reader.define(statement);
    } catch (AssemblyException e) {
      throw new Mistake(reader.offset, String.valueOf(e.getMessage()), false);
    }
  }

  private void declare(Statement statement) {
    offset = statement.offset();
    if (statement instanceof Routine routine) declareFunction(routine);
    if (statement instanceof Variables(var _, String linkage, List<PtxDeclaration> declarations)) {
      for (PtxDeclaration declaration : declarations) declareVariable(declaration, linkage);
    }
  }

  private void declareFunction(Routine routine) {
    String name = routine.heading().name();
    PtxSignature shape = routine.heading().signature();
    Signature signature = routine.isKernel() ? shape.ofKernel() : shape.ofFunction();
    if (!symbols.containsKey(name)) {
      Function added = module.addFunction(name, signature);
      added.setLocation(surroundings.locationOf(offset));
      added.setAttributes(surroundings.functionAttributes());
      if (routine.isKernel()) added.setConvention(CallingConvention.KERNEL);
      else added.setAttributes(added.attributes().with(PASSES_BITS, "true"));
      symbols.put(name, new PtxScopes.Callee(added, shape));
    }
    if (!(symbols.get(name) instanceof PtxScopes.Callee(Function function, var _))
        || function.isKernel() != routine.isKernel()
        || !function.signature().equals(signature)) {
      throw redeclared(name);
    }
    if (routine.bodyEnd() == 0) return;
    noteDefinition(name);
    if (routine.isKernel()) describeKernel(function, routine.heading());
    expose(function, routine.linkage(), routine.isKernel());
  }

  private static void describeKernel(Function kernel, PtxHeading heading) {
    List<PtxDeclaration> parameters = heading.signature().parameters();
    long bytes = 0;
    for (int i = 0; i < parameters.size(); i++) {
      PtxDeclaration parameter = parameters.get(i);
      bytes += parameter.bytes();
      if (parameter.isRegister()) {
        throw new AssemblyException("a kernel's parameters must be '.param'");
      }
      if (!kernel.argument(i).type().isPointer()) continue;
      kernel
          .argument(i)
          .setAttributes(
              Attributes.NONE
                  .with(Attribute.BY_REF, Type.array(Type.I8, parameter.bytes()))
                  .with(Attribute.ALIGN, parameter.alignment()));
    }
    if (bytes > MAX_KERNEL_PARAMETER_BYTES) {
      throw new AssemblyException(
          "a kernel's parameters may have at most " + MAX_KERNEL_PARAMETER_BYTES + " bytes");
    }
    if (!heading.signature().results().isEmpty()) {
      throw new AssemblyException("a kernel has no result");
    }
    long most =
        heading.maxThreads() == 0 ? MAX_THREADS : Math.min(heading.maxThreads(), MAX_THREADS);
    kernel.setAttributes(
        kernel
            .attributes()
            .with(Attribute.NO_RECURSE)
            .with("uniform-work-group-size", "true")
            .with(Function.FLAT_WORK_GROUP_SIZE, "1," + most));
  }

  /** A managed variable is a pointer of its name, which the runtime sets, and an initial value. */
  private void declareVariable(PtxDeclaration declaration, String linkage) {
    String name = declaration.name();
    int space = PtxVariables.addressSpace(declaration);
    boolean isManaged = declaration.isManaged();
    if (!symbols.containsKey(name)) {
      GlobalVariable added =
          isManaged
              ? module.addVariable(name, Type.GLOBAL_PTR, AddressSpace.GLOBAL)
              : PtxVariables.declare(module, name, declaration);
      added.setLocation(surroundings.locationOf(offset));
      symbols.put(name, isManaged ? new PtxScopes.Managed(added) : new PtxScopes.Variable(added));
    }
    GlobalVariable variable = module.variable(name);
    if (variable == null
        || variable.addressSpace() != space
        || isManaged != symbols.get(name) instanceof PtxScopes.Managed) {
      throw redeclared(name);
    }
    if (!isManaged) variable.setAlignment(Math.max(variable.alignment(), declaration.alignment()));
    if (linkage.equals("extern")) return;
    noteDefinition(name);
    if (!isManaged) {
      expose(variable, linkage, space != AddressSpace.LOCAL);
      return;
    }
    variable.setInitializer(Constant.zero(Type.GLOBAL_PTR));
    for (Global part :
        List.of(variable, PtxVariables.declare(module, name + ".managed", declaration))) {
      expose(part, linkage.isEmpty() ? "visible" : linkage, true);
      module.compilerUsed().add(part);
    }
  }

  private void noteDefinition(String name) {
    if (!defined.add(name)) throw new AssemblyException("'" + name + "' is defined twice");
  }

  private static AssemblyException redeclared(String name) {
    return new AssemblyException("'" + name + "' was declared differently before");
  }

  private static void expose(Global global, String linkage, boolean isFindable) {
    global.setLinkage(
        switch (linkage) {
          case "" -> Linkage.INTERNAL;
          case "weak", "common" -> Linkage.WEAK_ODR;
          default -> Linkage.EXTERNAL;
        });
    if (!isFindable) return;
    if (linkage.isEmpty()) global.metadata().put(FINDABLE, Metadata.numbers());
    else global.setVisibility(Visibility.PROTECTED);
    if (global instanceof GlobalVariable variable) variable.setExternallyInitialized(true);
  }

  /** Once a module is linked, makes each symbol that {@link #FINDABLE} marks an ordinary one. */
  public static void publish(Module module) {
    for (Global global : module.globals()) {
      if (global.metadata().remove(FINDABLE) == null) continue;
      global.setLinkage(Linkage.EXTERNAL);
      global.setVisibility(Visibility.PROTECTED);
    }
  }

  private void alias(Alias alias) {
    offset = alias.offset();
    if (!(symbols.get(alias.name()) instanceof PtxScopes.Callee(Function from, var _))
        || !(symbols.get(alias.target()) instanceof PtxScopes.Callee(Function to, var _))
        || from.isKernel()
        || to.isKernel()
        || !from.signature().equals(to.signature())) {
      throw new AssemblyException("'.alias' needs two functions with the same parameters");
    }
    noteDefinition(alias.name());
    Builder builder = start(from);
    finish(builder, builder.call(to, from.arguments()));
  }

  private void define(Statement statement) {
    offset = statement.offset();
    if (statement instanceof Routine routine) {
      String name = routine.heading().name();
      Function function = Objects.requireNonNull(module.function(name));
      if (routine.bodyEnd() != 0) defineFunction(function, routine);
      else if (SYSTEM_CALLS.contains(name) && defined.add(name)) {
        defineSystemCall(function);
      }
    }
    if (statement instanceof Variables(var _, String linkage, List<PtxDeclaration> declarations)
        && !linkage.equals("extern")) {
      for (PtxDeclaration declaration : declarations) {
        String symbol = declaration.name() + (declaration.isManaged() ? ".managed" : "");
        PtxVariables.define(
            Objects.requireNonNull(module.variable(symbol)), declaration, symbols::get);
      }
    }
  }

  private Builder start(Function function) {
    Builder builder = Builder.atEnd(function.addBlock("entry"));
    builder.setLocation(surroundings.locationOf(offset));
    return builder;
  }

  private static void finish(Builder builder, Value result) {
    if (result.type().isVoid()) builder.ret();
    else builder.ret(result);
  }

  private void defineSystemCall(Function function) {
    Builder builder = start(function);
    Value result =
        surroundings
            .library(builder)
            .call("__gpucc_ptx_" + function.name(), function.arguments().toArray(new Value[0]));
    if (result == null || !result.type().equals(function.returnType())) {
      throw new AssemblyException("'" + function.name() + "' has other parameters in CUDA");
    }
    function.setLinkage(Linkage.INTERNAL);
    finish(builder, result);
  }

  private void defineFunction(Function function, Routine routine) {
    Builder builder = start(function);
    PtxMachine machine =
        new PtxMachine(
            module, builder, surroundings.library(builder), surroundings.wavefrontSize(), symbols);
    PtxFrame frame = new PtxFrame(machine, routine.heading().signature());
    machine.frame = frame;
    machine.lacksDenormals = outline.architecture() < FIRST_WITH_DENORMALS;
    machine.scopes.open();
    machine.runBody(
        outline.text,
        routine.bodyStart(),
        routine.bodyEnd(),
        statement -> {
          offset = statement;
          builder.setLocation(surroundings.locationOf(statement));
        });
    frame.emitReturn();
    machine.finish(
        (label, jump) -> {
          throw new Mistake(jump, "the function has no label '" + label + "'", false);
        });
    Edges.removeUnreachable(function);
  }
}
