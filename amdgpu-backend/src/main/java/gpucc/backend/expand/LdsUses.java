package gpucc.backend.expand;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which LDS variables each function names, and which ones it reaches through calls. */
final class LdsUses {
  private static final class Summary {
    final Set<GlobalVariable> named = new LinkedHashSet<>();

    /** Those inside a constant vector or aggregate, which cannot be exchanged for clones. */
    final Set<GlobalVariable> embedded = new LinkedHashSet<>();

    final List<Function> callees = new ArrayList<>();
    boolean callsIndirectly;
  }

  private static final Summary NO_BODY = new Summary();

  private final Map<Function, Summary> summaries = new LinkedHashMap<>();
  private final Set<Function> addressTaken = new LinkedHashSet<>();

  /** Any kernel can load the addresses of these. */
  private final Set<GlobalVariable> inInitializers = new LinkedHashSet<>();

  LdsUses(Module module) {
    for (GlobalVariable variable : module.variables()) {
      Constant initializer = variable.initializer();
      if (initializer != null) noteAddresses(initializer, inInitializers);
    }
    for (Function function : module.definedFunctions()) {
      Summary summary = new Summary();
      summaries.put(function, summary);
      for (Block block : function.blocks()) {
        for (Instruction instruction : block) note(instruction, summary);
      }
    }
  }

  private void note(Instruction instruction, Summary summary) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      boolean callee = instruction.is(Op.CALL) && i == instruction.argumentCount();
      Value operand = instruction.operand(i);
      if (operand instanceof GlobalVariable variable) {
        if (variable.addressSpace() == AddressSpace.LOCAL) summary.named.add(variable);
      } else if (callee && operand instanceof Function function) {
        summary.callees.add(function);
      } else if (operand instanceof Constant constant) {
        noteAddresses(constant, summary.embedded);
      } else {
        summary.callsIndirectly |= callee;
      }
    }
  }

  private void noteAddresses(Constant constant, Set<GlobalVariable> variables) {
    Constant base = constant instanceof Constant.Address address ? address.base() : constant;
    if (base instanceof Function function && !function.isKernel()) addressTaken.add(function);
    if (base instanceof GlobalVariable variable && variable.addressSpace() == AddressSpace.LOCAL) {
      variables.add(variable);
    }
    if (constant instanceof Constant.Aggregate aggregate) {
      for (Constant member : aggregate.members()) noteAddresses(member, variables);
    }
  }

  Set<GlobalVariable> namedBy(Function function) {
    return summaries.getOrDefault(function, NO_BODY).named;
  }

  /** The variables that a kernel reaches other than by naming them: chiefly through calls. */
  Set<GlobalVariable> reachedByCalls(Function kernel) {
    Set<GlobalVariable> reached = new LinkedHashSet<>(inInitializers);
    Set<Function> seen = new HashSet<>();
    Deque<Function> work = new ArrayDeque<>(List.of(kernel));
    boolean indirect = false;
    while (!work.isEmpty()) {
      Function function = work.remove();
      if (!seen.add(function)) continue;
      Summary summary = summaries.getOrDefault(function, NO_BODY);
      if (function != kernel) reached.addAll(summary.named);
      reached.addAll(summary.embedded);
      work.addAll(summary.callees);
      if (summary.callsIndirectly && !indirect) work.addAll(addressTaken);
      indirect |= summary.callsIndirectly;
    }
    return reached;
  }
}
