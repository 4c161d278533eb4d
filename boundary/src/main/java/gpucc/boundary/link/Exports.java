package gpucc.boundary.link;

import gpucc.boundary.BoundaryMessage;
import gpucc.boundary.plan.HostTemplates;
import gpucc.boundary.plan.KernelIds;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.rewrite.DeviceVariables;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.Span;
import gpucc.ir.Constant;
import gpucc.irgen.Roots;
import gpucc.irgen.host.HostModuleGenerator;
import gpucc.irgen.host.Registrations;
import gpucc.irgen.host.Registrations.Kind;
import gpucc.irgen.host.Registrations.Scope;
import gpucc.irgen.host.Registrations.Shadow;
import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Demangler;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.host.HostUses;
import gpucc.sema.host.VariableFate;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The kernels and variables that cross from a file's device side to its host side. Sema gives a
 * first answer, and {@link #addFrom} completes it with what the host compiler found.
 */
public final class Exports {
  private final TranslationUnit unit;
  private final HostTemplates templates;
  private final KernelIds ids;
  private final HostUses uses;
  private final String postfix;
  private final Diagnostics diagnostics;

  /** By host symbol. */
  private final Map<String, Function> kernels = new LinkedHashMap<>();

  private final Set<String> foreseen = new HashSet<>();
  private final Set<String> hostKernels = new HashSet<>();
  private final Map<Variable, String> referenced = new HashMap<>();
  private @Nullable Set<String> keptExternals;

  /** With relocatable device code, {@code unitId} tells this file's static names from others'. */
  public Exports(
      TranslationUnit unit, Plan plan, @Nullable String unitId, Diagnostics diagnostics) {
    this.unit = unit;
    this.templates = HostTemplates.of(plan);
    this.ids = plan.kernelIds;
    this.uses = new HostUses(unit, templates.variables());
    this.postfix = unitId == null ? "" : ".static." + unitId;
    this.diagnostics = diagnostics;
    for (Function kernel : unit.kernels()) kernels.put(Mangler.mangle(kernel), kernel);
  }

  /** Whether the first answer is likely to be incomplete. */
  public boolean needsHostCompiler() {
    return !templates.isEmpty() || uses.needsHostCompiler();
  }

  /** Whether the instantiations of the user's kernel templates would complete the first answer. */
  public boolean lacksOnlyUsersKernels() {
    return !templates.hasBundledKernels()
        && templates.variables().isEmpty()
        && !uses.needsHostCompiler();
  }

  /**
   * Adds instantiations, which stay unless {@link #addFrom} shows that the host has not made them.
   */
  public void foresee(List<String> symbols) {
    for (String symbol : symbols) {
      if (kernels.containsKey(symbol)) continue;
      Entity found = HostInstantiations.resolve(unit, symbol);
      if (found instanceof Function function && function.isDefined()) {
        kernels.put(symbol, function);
        foreseen.add(symbol);
      } else {
        reportUnknown(symbol, found);
      }
    }
  }

  /** Drops the external variables that neither host code uses nor {@code symbols} names. */
  public void keepOnlyExternals(Set<String> symbols) {
    keptExternals = symbols;
  }

  /**
   * Adds what the host compiler has announced. Kernels stay on the terms of {@link #foresee}; a
   * variable stays even if the host's use of it is optimised away.
   */
  public void expect(SymbolDump announced) {
    foreseen.addAll(addKernels(announced.kernels()));
    addVariables(announced.referenced());
  }

  public void addFrom(HostAssembly host) {
    hostKernels.addAll(addKernels(host.kernels()));
    for (String symbol : foreseen) {
      if (!hostKernels.contains(symbol)) kernels.remove(symbol);
    }
    if (!unit.deviceVariables().isEmpty() || !templates.variables().isEmpty()) {
      addVariables(host.referencedSymbols());
    }
    checkLayouts(host);
  }

  /** Returns the symbols of those that the device side has too. */
  private List<String> addKernels(List<HostAssembly.Kernel> fromHost) {
    List<String> added = new ArrayList<>();
    Map<Function, String> ownSymbols = new HashMap<>();
    for (Map.Entry<String, Function> kernel : kernels.entrySet()) {
      ownSymbols.put(kernel.getValue(), kernel.getKey());
    }
    for (HostAssembly.Kernel kernel : fromHost) {
      String symbol = kernel.symbol();
      Function known = kernels.get(symbol);
      Entity found =
          known != null
                  && (!ids.contains(kernel.id())
                      || HostInstantiations.isNamed(unit, ids, known, kernel))
              ? known
              : HostInstantiations.kernel(unit, ids, kernel);
      if (!(found instanceof Function function) || !function.isDefined()) {
        reportUnknown(symbol, found);
        continue;
      }
      // The host's spelling wins where it differs, as it does for the types that g++ lacks.
      String own = ownSymbols.getOrDefault(function, symbol);
      if (!own.equals(symbol)) kernels.remove(own);
      kernels.put(symbol, function);
      added.add(symbol);
      // Analysing the body completes the classes of the parameters.
      if (unit.body(function) != null) checkArgumentSizes(function, kernel.argumentSizes());
    }
    return added;
  }

  private void checkLayouts(HostAssembly host) {
    LayoutCheck check = new LayoutCheck(host, diagnostics);
    for (Function kernel : kernels.values()) check.crossing(kernel.type, kernel);
    for (VariableFate fate : variables()) {
      if (fate.isRegistered()) check.crossing(fate.variable().type, fate.variable());
    }
    check.others(unit.laidOutClasses());
  }

  private void reportUnknown(String symbol, @Nullable Entity found) {
    String name = Demangler.demangle(symbol);
    String unknown = found == null ? HostInstantiations.unknownPart(unit, symbol) : name;
    unit.reportObstacle();
    BoundaryMessage message =
        name.contains("{lambda") ? BoundaryMessage.PLAIN_LAMBDA : BoundaryMessage.UNKNOWN_ON_DEVICE;
    Span span = found == null ? kernelNamedIn(name) : found.span;
    diagnostics.reportAt(span == null ? null : span.position(), message, name, unknown);
  }

  /** The template that a demangled name such as {@code void ns::k<int>(int)} instantiates. */
  private @Nullable Span kernelNamedIn(String demangled) {
    int end = demangled.indexOf('<');
    if (end < 0) return null;
    List<Entity> found = List.of(unit.globalNamespace());
    String path = demangled.substring(0, end).replace("(anonymous namespace)::", "");
    for (String part : path.substring(path.lastIndexOf(' ') + 1).split("::", -1)) {
      found = found.isEmpty() ? found : unit.lookupMember(found.getFirst(), part);
    }
    return found.isEmpty() ? null : found.getFirst().span;
  }

  private void checkArgumentSizes(Function kernel, List<Long> onHost) {
    List<Type> parameters = kernel.type.parameters();
    for (int i = 0; i < Math.max(parameters.size(), onHost.size()); i++) {
      long host = i < onHost.size() ? onHost.get(i) : 0;
      long device = i < parameters.size() ? Layouts.sizeOf(parameters.get(i)) : 0;
      if (host != device) {
        diagnostics.report(kernel.span, BoundaryMessage.ARGUMENT_SIZE, i + 1, kernel, host, device);
      }
    }
  }

  private void addVariables(Set<String> symbols) {
    for (Variable variable : unit.deviceVariables()) {
      String symbol = Mangler.mangle(variable);
      if (symbols.contains(symbol)) referenced.put(variable, symbol);
    }
    for (String name : templates.variables()) {
      String mangled = name.length() + name;
      for (String symbol : symbols) {
        if (!symbol.startsWith("_Z") || !symbol.contains(mangled)) continue;
        if (HostInstantiations.resolve(unit, symbol) instanceof Variable variable
            && variable.memory != Variable.Memory.HOST) {
          referenced.put(variable, symbol);
        }
      }
    }
  }

  public List<VariableFate> variables() {
    List<VariableFate> fates = new ArrayList<>();
    for (Variable variable : unit.deviceVariables()) {
      Span use = uses.certainUse(variable);
      if (use == null && referenced.containsKey(variable)) {
        Span mention = uses.possibleUse(variable);
        use = mention == null ? variable.span : mention;
      }
      fates.add(
          VariableFate.of(
              variable,
              use,
              keptExternals == null || keptExternals.contains(hostSymbol(variable))));
    }
    return fates;
  }

  private String hostSymbol(Variable variable) {
    String symbol = referenced.get(variable);
    return symbol == null ? Mangler.mangle(variable) : symbol;
  }

  /** The variable's name in the device module. */
  public String deviceSymbol(VariableFate fate) {
    return hostSymbol(fate.variable())
        + (fate.isRegistered() && isFileLocal(fate.variable()) ? postfix : "");
  }

  private String deviceSymbol(String hostSymbol, Function kernel) {
    return hostSymbol + (Roots.isFileLocal(kernel) ? postfix : "");
  }

  private static boolean isFileLocal(Variable variable) {
    return variable.linkage == Linkage.INTERNAL || Mangler.isFileLocal(variable);
  }

  public Roots roots() {
    List<Roots.Kernel> rootKernels = new ArrayList<>();
    for (Map.Entry<String, Function> kernel : kernels.entrySet()) {
      rootKernels.add(
          new Roots.Kernel(kernel.getValue(), deviceSymbol(kernel.getKey(), kernel.getValue())));
    }
    List<Roots.DeviceVariable> rootVariables = new ArrayList<>();
    for (VariableFate fate : variables()) {
      if (fate.isRegistered()) {
        rootVariables.add(
            new Roots.DeviceVariable(fate.variable(), deviceSymbol(fate), true, fate.isPinned()));
      }
    }
    return new Roots(rootKernels, rootVariables, postfix);
  }

  /** What the host registers; a kernel that only the device side sees has no handle. */
  public Registrations registrations() {
    List<Registrations.Kernel> registered = new ArrayList<>();
    for (Map.Entry<String, Function> kernel : kernels.entrySet()) {
      if (!hostKernels.contains(kernel.getKey())) continue;
      registered.add(
          new Registrations.Kernel(
              kernel.getKey(), deviceSymbol(kernel.getKey(), kernel.getValue())));
    }
    List<Shadow> shadows = new ArrayList<>();
    for (VariableFate fate : variables()) {
      if (!fate.isRegistered()) continue;
      Variable variable = fate.variable();
      Kind kind =
          switch (variable.memory) {
            case MANAGED -> Kind.MANAGED;
            case CONSTANT -> Kind.CONSTANT;
            default -> Kind.GLOBAL;
          };
      Scope scope =
          isFileLocal(variable)
              ? Scope.FILE
              : variable.linkage == Linkage.INLINE ? Scope.MERGED : Scope.PROGRAM;
      shadows.add(
          new Shadow(
              hostSymbol(variable),
              deviceSymbol(fate),
              Layouts.sizeOf(variable.type),
              Layouts.alignOf(variable),
              kind,
              scope,
              kind == Kind.MANAGED && variable.template != null ? initialValue(variable) : null));
    }
    return new Registrations(registered, shadows);
  }

  /** The host compiler never defines the instance of a managed template. */
  private Constant initialValue(Variable variable) {
    Allocation value = ConstantEvaluator.valueOf(variable);
    if (!value.pointersIn(0, value.size()).isEmpty()) {
      throw diagnostics.fatal(
          Diagnostic.of(variable.span, BoundaryMessage.MANAGED_ADDRESS, variable));
    }
    if (value.extent() == 0) {
      return Constant.zero(gpucc.ir.Type.array(gpucc.ir.Type.I8, value.size()));
    }
    byte[] bytes = new byte[Math.toIntExact(value.size())];
    for (int i = 0; i < value.extent(); i++) bytes[i] = (byte) value.bits(i, 1);
    return Constant.bytes(bytes);
  }

  /** For each symbol that the host rewriter invents for a managed variable, the real one. */
  public Map<String, String> managedAliases() {
    Map<String, String> aliases = new LinkedHashMap<>();
    for (Variable variable : unit.deviceVariables()) {
      if (variable.memory != Variable.Memory.MANAGED || variable.template != null) continue;
      StringBuilder path = new StringBuilder();
      for (Entity part = variable; part.parent != null; part = part.parent) {
        path.insert(0, "." + part.name);
      }
      String invented = DeviceVariables.managedSymbol(path.toString());
      aliases.put(invented, hostSymbol(variable));
      aliases.put(
          invented + HostModuleGenerator.INITIAL_VALUE,
          hostSymbol(variable) + HostModuleGenerator.INITIAL_VALUE);
    }
    return aliases;
  }
}
