package gpucc.emulator.run;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.check.OperandRules;
import gpucc.emulator.check.OrderViolation;
import gpucc.emulator.check.PipelineState;
import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.Steps;
import gpucc.emulator.scalar.ControlSteps;
import gpucc.emulator.timing.Cost;
import gpucc.emulator.timing.Occupancy;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Format;
import gpucc.isa.Target;
import gpucc.isa.object.CodeObject;
import gpucc.isa.program.KernelDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code that one kernel reaches, decoded and checked as waves first come to it and kept for
 * later launches. Each kernel has its own, as the registers that a function may use depend on it.
 */
public final class KernelCode {
  /** Code with very many paths could otherwise fill the heap with states. */
  private static final int MOST_TRACES = 100_000;

  /** Code that loads the preloaded arguments, for firmware that does not. */
  private static final int PRELOAD_PROLOGUE_BYTES = 256;

  final Image image;
  final CodeObject.Entry entry;
  final KernelDescriptor descriptor;
  final Target target;

  /** Whether launches also run the timing model. */
  final boolean timed;

  private final OperandRules rules;
  private final Map<Long, BasicBlock> blocks = new HashMap<>();
  private final Map<List<Object>, Trace> traces = new HashMap<>();
  private @Nullable Trace first;

  public KernelCode(Image image, CodeObject.Entry entry, boolean timed) {
    this.timed = timed;
    this.image = image;
    this.entry = entry;
    this.descriptor = entry.kernel().descriptor();
    this.target = image.object().target().withWaveSize(descriptor.waveSize());
    this.rules = new OperandRules(target, descriptor, image.object().fromGpucc());
  }

  /** How many blocks of this kernel fit on one compute unit. */
  public int residentBlocks(int threads, long dynamicLdsBytes) {
    return Occupancy.residentBlocks(target, descriptor, threads, dynamicLdsBytes);
  }

  public long descriptorAddress() {
    return image.base() + entry.descriptorAddress();
  }

  long entryAddress() {
    int skipped = entry.preloaded().words() == 0 ? 0 : PRELOAD_PROLOGUE_BYTES;
    return image.base() + entry.entryAddress() + skipped;
  }

  synchronized Trace first() {
    if (first == null) {
      first = trace(entryAddress(), new PipelineState(target, image.object().fromGpucc()));
    }
    return first;
  }

  /** The trace that follows another at {@code nextEntry}; see {@link Trace#entry}. */
  synchronized Trace successor(Trace previous, long nextEntry, int flatSpaces) {
    Located last = previous.block.last();
    if (!image.hasCodeAt(nextEntry - flatSpaces)) {
      String message = "jump to 0x" + Long.toHexString(nextEntry) + ", where there is no code";
      throw new LocatedFault(
          new WaveFault(DeviceFault.Kind.ILLEGAL_ADDRESS, WaveFault.WHOLE_WAVE, message), last);
    }
    PipelineState state = previous.after;
    if (flatSpaces != 0) {
      state = state.copy();
      state.resolveFlat(
          last,
          (flatSpaces & Wave.FLAT_REACHED_MEMORY) != 0,
          (flatSpaces & Wave.FLAT_REACHED_LDS) != 0);
    }
    Trace next = trace(nextEntry, state);
    if (traces.size() < MOST_TRACES) previous.remember(next);
    return next;
  }

  private Trace trace(long start, PipelineState before) {
    List<Object> key = before.key();
    key.add(start);
    Trace known = traces.get(key);
    if (known != null) return known;
    BasicBlock block = block(start & -4);
    PipelineState state = before.copy();
    for (Located located : block.instructions) {
      try {
        state.issue(located);
      } catch (OrderViolation e) {
        WaveFault fault = WaveFault.illegal(String.valueOf(e.getMessage()));
        throw new LocatedFault(fault, located.address, located, e.earlier());
      }
    }
    Trace trace = new Trace(block, start, state);
    if (traces.size() < MOST_TRACES) traces.put(key, trace);
    return trace;
  }

  private BasicBlock block(long start) {
    BasicBlock known = blocks.get(start);
    if (known != null) return known;
    List<Located> instructions = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    long address = start;
    boolean ended = false;
    while (!ended) {
      Located located = null;
      try {
        located = image.decode(address, target);
        rules.check(located.instruction);
        steps.add(Steps.of(located, target));
      } catch (WaveFault fault) {
        throw new LocatedFault(fault, address, located, null);
      }
      instructions.add(located);
      address = located.next();
      ended = ControlSteps.endsBlock(located.opcode) || located.opcode.format() == Format.FLAT;
    }
    Cost[] costs = timed ? new Cost[instructions.size()] : null;
    for (int i = 0; costs != null && i < costs.length; i++) {
      costs[i] = new Cost(instructions.get(i), target);
    }
    BasicBlock block =
        new BasicBlock(instructions.toArray(new Located[0]), steps.toArray(new Step[0]), costs);
    blocks.put(start, block);
    return block;
  }
}
