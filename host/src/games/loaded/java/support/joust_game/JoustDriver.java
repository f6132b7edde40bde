package joust_game;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import joust.Driver;

/** Plays a {@link GamePlayer}. The operations and their arguments are those of {@code java.rs}. */
public final class JoustDriver implements Driver {

    private static final int BEGIN = 0;
    private static final int ACT = 1;

    private final GamePlayer player;
    private Random random;

    public JoustDriver(Class<?> type) throws ReflectiveOperationException {
        player = (GamePlayer) Driver.construct(type.getDeclaredConstructor());
    }

    @Override
    public String name() {
        String name = player.name();
        return name == null ? player.getClass().getSimpleName() : name;
    }

    @Override
    public int call(int operation, ByteBuffer data) {
        switch (operation) {
            case BEGIN -> {
                random = new Random(data.getLong());
                player.begin(data.getInt(), nextJson(data));
            }
            case ACT -> {
                Json view = nextJson(data);
                return player.act(view, view.get("legal_actions").asInts(), random);
            }
            default -> player.end(new int[] { data.getInt(), data.getInt() });
        }
        return 0;
    }

    private static Json nextJson(ByteBuffer data) {
        byte[] text = new byte[data.getInt()];
        data.get(text);
        return Json.parse(new String(text, StandardCharsets.UTF_8));
    }
}
