package gpucc.driver.link;

import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import gpucc.ir.link.Linker;
import gpucc.ir.text.IrParser;
import gpucc.irgen.host.HostModuleGenerator;
import gpucc.irgen.host.HostModuleGenerator.FatBinary;
import gpucc.irgen.host.X86Writer;
import gpucc.isa.Target;
import gpucc.sema.abi.Demangler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Links files' relocatable device code into one module for each target, and optimises it whole. */
final class DeviceLink {
  private final Options options;
  private final Session session;
  private final Diagnostics diagnostics;

  /** By unit id. */
  private final Map<String, DeviceObject> taken = new LinkedHashMap<>();

  /** By unit id and target. */
  private final Map<List<String>, Module> parsed = new HashMap<>();

  /** The files that define a symbol which another one uses. */
  private final Set<String> providers = new TreeSet<>();

  private final List<String> allModules = new ArrayList<>();
  private @Nullable FirstFormatSymbols firstFormat;

  /** Takes {@code roots}, and those of {@code libraries} that define what the others lack. */
  DeviceLink(
      Options options,
      Session session,
      Diagnostics diagnostics,
      List<DeviceObject> roots,
      List<DeviceObject> libraries) {
    this.options = options;
    this.session = session;
    this.diagnostics = diagnostics;
    for (DeviceObject root : roots) taken.putIfAbsent(root.unitId(), root);
    for (DeviceObject object : roots) allModules.addAll(object.modules().values());
    for (DeviceObject object : libraries) allModules.addAll(object.modules().values());
    if (roots.isEmpty() || libraries.isEmpty()) return;
    for (String target : targetIds()) takeFrom(libraries, target);
  }

  /** The targets on the command line, or else those of the first object. */
  private Set<String> targetIds() {
    Set<String> first = taken.values().iterator().next().modules().keySet();
    if (options.device.targets.isEmpty()) return first;
    Set<String> ids = new LinkedHashSet<>();
    for (Target target : Targets.of(options.device, Targets.TOPOLOGY)) {
      String wide = target + DeviceObject.WAVE_64;
      ids.add(options.device.wave64 || first.contains(wide) ? wide : target.toString());
    }
    return ids;
  }

  private Module moduleOf(DeviceObject object, String target) {
    String text = object.modules().get(target);
    if (text == null) throw new Failure(DriverMessage.MISSING_TARGET, object.sourceName(), target);
    return parsed.computeIfAbsent(
        List.of(object.unitId(), target), _ -> IrParser.parse(migrated(text), object.sourceName()));
  }

  private String migrated(String module) {
    if (!FirstFormatSymbols.areIn(module)) return module;
    if (firstFormat == null) firstFormat = new FirstFormatSymbols(allModules);
    return firstFormat.migrate(module);
  }

  private void takeFrom(List<DeviceObject> libraries, String target) {
    Map<String, DeviceObject> definers = new HashMap<>();
    for (DeviceObject member : libraries) {
      if (taken.containsKey(member.unitId()) || !member.modules().containsKey(target)) continue;
      for (Global global : moduleOf(member, target).globals()) {
        if (!global.isDeclaration() && !global.linkage().isLocal()) {
          definers.putIfAbsent(global.name(), member);
        }
      }
    }
    Set<String> defined = new HashSet<>();
    List<String> wanted = new ArrayList<>();
    for (DeviceObject object : taken.values()) {
      noteSymbols(moduleOf(object, target), defined, wanted);
    }
    for (int i = 0; i < wanted.size(); i++) {
      DeviceObject provider = definers.get(wanted.get(i));
      if (provider == null || defined.contains(wanted.get(i))) continue;
      taken.put(provider.unitId(), provider);
      noteSymbols(moduleOf(provider, target), defined, wanted);
    }
  }

  private static void noteSymbols(Module module, Set<String> defined, List<String> wanted) {
    for (Global global : module.globals()) {
      if (global.isDeclaration()) {
        wanted.add(global.name());
      } else if (!global.linkage().isLocal()) {
        defined.add(global.name());
      }
    }
  }

  /** The assembly of the object that loads the linked code, and says which files it covers. */
  String link() {
    if (taken.isEmpty()) return X86Writer.write(new Module("device-link", Module.X86_64));
    byte[] bundle = backEnd().bundle(modules());
    StringBuilder covered = new StringBuilder();
    for (DeviceObject object : taken.values()) {
      covered.append(X86Writer.unloadedSection(DeviceObject.SECTION, object.asLinked().toBytes()));
    }
    return covered
        + X86Writer.write(
            HostModuleGenerator.linked(
                List.copyOf(taken.keySet()),
                providers,
                new FatBinary(bundle, lowestArchitecture())));
  }

  List<DeviceModule> modules() {
    List<DeviceModule> modules = new ArrayList<>();
    for (String id : targetIds()) {
      Target target = Targets.parse(id.replace(DeviceObject.WAVE_64, ""));
      modules.add(
          new DeviceModule(
              linkFor(id), id.endsWith(DeviceObject.WAVE_64) ? target.withWaveSize(64) : target));
    }
    return modules;
  }

  DeviceBackEnd backEnd() {
    int level = 0;
    int maxRegisters = options.device.maxRegisters;
    for (DeviceObject object : taken.values()) {
      level = Math.max(level, object.level());
      maxRegisters = Math.max(maxRegisters, object.maxRegisters());
    }
    return new DeviceBackEnd(
        options, new DeviceBackEnd.Tuning(level, maxRegisters, true), session, diagnostics);
  }

  /** Libraries choose kernels by it, and every part has what the lowest architecture has. */
  int lowestArchitecture() {
    int lowest = 0;
    for (DeviceObject object : taken.values()) {
      int own = object.cudaArchitecture();
      if (own != 0 && (lowest == 0 || own < lowest)) lowest = own;
    }
    return lowest;
  }

  private Module linkFor(String target) {
    List<Module> modules = new ArrayList<>();
    Map<String, DeviceObject> definers = new HashMap<>();
    List<String> wanted = new ArrayList<>();
    for (DeviceObject object : taken.values()) {
      Module module = moduleOf(object, target);
      modules.add(module);
      for (Global global : module.globals()) {
        if (global.isDeclaration()) wanted.add(global.name());
        if (global.isDeclaration() || global.linkage() != Linkage.EXTERNAL) continue;
        DeviceObject earlier = definers.put(global.name(), object);
        if (earlier == null) continue;
        diagnostics.reportAt(
            null,
            DriverMessage.DUPLICATE_DEVICE_SYMBOL,
            Demangler.demangle(global.name()),
            earlier.sourceName(),
            object.sourceName());
      }
    }
    for (String symbol : wanted) {
      DeviceObject provider = definers.get(symbol);
      if (provider != null) providers.add(provider.unitId());
    }
    if (diagnostics.hasErrors()) throw Failure.reported();
    PtxCalls.adapt(modules);
    return closed(Linker.link(modules));
  }

  /**
   * Nothing outside the code object can call a device function, so each may be inlined and dropped.
   */
  static Module closed(Module linked) {
    for (Function function : linked.definedFunctions()) {
      if (!function.isKernel()) function.setLinkage(Linkage.INTERNAL);
    }
    return linked;
  }
}
