package gpucc.isa;

/**
 * Data-parallel primitives: source 0 comes from another lane.
 *
 * @param control {@code dpp_ctrl}, or with {@code eightLanes} eight selectors of 3 bits
 * @param boundControl an invalid source lane reads 0, rather than disabling the write
 */
public record Dpp(
    int control,
    int rowMask,
    int bankMask,
    boolean boundControl,
    boolean fetchInactive,
    boolean eightLanes) {
  public static final int ROW_SHL = 0x100;
  public static final int ROW_SHR = 0x110;
  public static final int ROW_ROR = 0x120;
  public static final int WAVE_SHL = 0x130;
  public static final int WAVE_ROL = 0x134;
  public static final int WAVE_SHR = 0x138;
  public static final int WAVE_ROR = 0x13c;
  public static final int ROW_MIRROR = 0x140;
  public static final int ROW_HALF_MIRROR = 0x141;
  public static final int ROW_BCAST15 = 0x142;
  public static final int ROW_BCAST31 = 0x143;
  public static final int ROW_SHARE = 0x150;
  public static final int ROW_XMASK = 0x160;

  public Dpp(int control, int rowMask, int bankMask, boolean boundControl) {
    this(control, rowMask, bankMask, boundControl, false, false);
  }
}
