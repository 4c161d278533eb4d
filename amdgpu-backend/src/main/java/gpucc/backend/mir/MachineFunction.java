package gpucc.backend.mir;

import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function in machine IR. */
public final class MachineFunction {
  private final String name;
  private final Target target;
  private final Frame frame;
  private final List<Temp> temps = new ArrayList<>();
  private final Map<Arg, Integer> readable = new HashMap<>();
  private List<MachineBlock> blocks = List.of();
  private int words;
  private boolean linearized;

  public MachineFunction(String name, Target target, Frame frame) {
    this.name = name;
    this.target = target;
    this.frame = frame;
  }

  public String name() {
    return name;
  }

  public Target target() {
    return target;
  }

  public Frame frame() {
    return frame;
  }

  public List<MachineBlock> blocks() {
    return blocks;
  }

  public void setBlocks(List<MachineBlock> ordered) {
    blocks = ordered;
    for (int i = 0; i < ordered.size(); i++) ordered.get(i).setIndex(i);
  }

  /** Frees all but the frame, once the code has been emitted. */
  public void discardBody() {
    blocks = List.of();
    temps.clear();
    readable.clear();
  }

  /** Notes that so many bytes can be read from a pointer, whether or not they are used. */
  public void setReadable(Arg pointer, int bytes) {
    readable.put(pointer, bytes);
  }

  public int readableBytes(Arg pointer) {
    return readable.getOrDefault(pointer, 0);
  }

  /** Whether the linear edges exist. */
  public boolean isLinearized() {
    return linearized;
  }

  public void markLinearized() {
    linearized = true;
  }

  /** All temporaries, by id. */
  public List<Temp> temps() {
    return temps;
  }

  /** One more than the highest id of a word. */
  public int wordCount() {
    return words;
  }

  public Slice newTemp(Bank bank, int size) {
    Temp temp = new Temp(temps.size(), words, bank, size);
    temps.add(temp);
    words += size;
    return temp.whole();
  }

  public Slice newMask() {
    return newTemp(Bank.SCALAR, target.maskRegisters());
  }

  /** A short-lived temporary in a given register. */
  public Slice newPinned(Bank bank, int register, int size) {
    Slice slice = newTemp(bank, size);
    slice.temp().pin(register);
    return slice;
  }

  public Arg exec() {
    return Arg.Fixed.of(target.exec());
  }
}
