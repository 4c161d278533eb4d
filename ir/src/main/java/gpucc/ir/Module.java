package gpucc.ir;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A translation unit's variables and functions, in the order of their creation. */
@SuppressWarnings("JavaLangClash") // The IR's established word; java.lang.Module is never needed.
public final class Module {
  public static final String AMDGCN = "amdgcn-amd-amdhsa";
  public static final String X86_64 = "x86_64-unknown-linux-gnu";

  /** An entry of {@code llvm.global_ctors}. */
  public record Constructor(int priority, Function function) {}

  private final String sourceName;
  private final String triple;
  private final Map<String, Global> globals = new LinkedHashMap<>();
  private final List<Global> compilerUsed = new ArrayList<>();
  private final List<Constructor> constructors = new ArrayList<>();
  private final Map<String, List<Metadata.Node>> metadata = new TreeMap<>();

  public Module(String sourceName, String triple) {
    this.sourceName = sourceName;
    this.triple = triple;
  }

  public String sourceName() {
    return sourceName;
  }

  public String triple() {
    return triple;
  }

  public boolean isDevice() {
    return triple.startsWith("amdgcn");
  }

  /** Declares an external function under a name that must be free. */
  public Function addFunction(String name, Signature signature) {
    Function function = new Function(name, signature);
    add(function);
    return function;
  }

  /** Declares an external variable under a name that must be free. */
  public GlobalVariable addVariable(String name, Type valueType, int addressSpace) {
    GlobalVariable variable = new GlobalVariable(name, valueType, addressSpace);
    add(variable);
    return variable;
  }

  /** Adopts a global, for example from another module. */
  public void add(Global global) {
    if (globals.putIfAbsent(global.name(), global) != null) {
      throw new IllegalArgumentException(global + " already exists");
    }
  }

  /** Removes a global that nothing refers to any more. */
  public void remove(Global global) {
    globals.remove(global.name());
    compilerUsed.remove(global);
  }

  /** Renames a global, which moves it to the end. */
  public void rename(Global global, String name) {
    globals.remove(global.name());
    global.name = name;
    add(global);
  }

  /** {@code name} if it is free, and otherwise a free {@code name.N}. */
  public String uniqueName(String name) {
    String candidate = name;
    for (int n = globals.size(); globals.containsKey(candidate); n++) candidate = name + "." + n;
    return candidate;
  }

  public @Nullable Global global(String name) {
    return globals.get(name);
  }

  public @Nullable Function function(String name) {
    return globals.get(name) instanceof Function function ? function : null;
  }

  public @Nullable GlobalVariable variable(String name) {
    return globals.get(name) instanceof GlobalVariable variable ? variable : null;
  }

  public int globalCount() {
    return globals.size();
  }

  /** A copy of the list of all symbols. */
  public List<Global> globals() {
    return new ArrayList<>(globals.values());
  }

  /** A copy of the list of functions, declarations included. */
  public List<Function> functions() {
    List<Function> functions = new ArrayList<>();
    for (Global global : globals.values()) {
      if (global instanceof Function function) functions.add(function);
    }
    return functions;
  }

  /** A copy of the list of functions that have a body. */
  public List<Function> definedFunctions() {
    List<Function> functions = new ArrayList<>();
    for (Global global : globals.values()) {
      if (global instanceof Function function && !function.isDeclaration()) functions.add(function);
    }
    return functions;
  }

  /** A copy of the list of variables. */
  public List<GlobalVariable> variables() {
    List<GlobalVariable> variables = new ArrayList<>();
    for (Global global : globals.values()) {
      if (global instanceof GlobalVariable variable) variables.add(variable);
    }
    return variables;
  }

  /** {@code llvm.compiler.used}: symbols that stay though no code uses them. Add to the list. */
  public List<Global> compilerUsed() {
    return compilerUsed;
  }

  /** {@code llvm.global_ctors}. Add to the list. */
  public List<Constructor> constructors() {
    return constructors;
  }

  /** Named metadata, such as {@code opencl.ocl.version}; the map may be changed. */
  public Map<String, List<Metadata.Node>> metadata() {
    return metadata;
  }
}
