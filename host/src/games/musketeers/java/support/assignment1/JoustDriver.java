package assignment1;

import java.nio.ByteBuffer;
import joust.Driver;

/** It is in the library's package so that one loader defines the library and the entry. */
public final class JoustDriver extends JoustPlayer implements Driver {

    public JoustDriver(Class<?> type) throws ReflectiveOperationException {
        super(type);
    }

    @Override
    public String name() {
        return entry.getClass().getSimpleName();
    }

    /** The one operation chooses a move, given a `RawPosition`. */
    @Override
    public int call(int operation, ByteBuffer data) throws ReflectiveOperationException {
        place(board, data.getInt(), data.getInt());
        board.resume(data.getInt() == 0 ? Piece.Type.MUSKETEER : Piece.Type.GUARD);
        return choose();
    }
}
