package joust;

import java.lang.reflect.Field;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Where the JDK's shared generators stand in one game, while another game has them. */
final class SavedGenerators {

    private static final AtomicLong[] SEEDS = seeds();
    private static final Random OF_THE_THREAD = ThreadLocalRandom.current();
    private static final Field SPARE_GAUSSIAN = Surroundings.field(
        Random.class,
        "nextNextGaussian"
    );

    private final long[] seeds = new long[SEEDS.length];
    private Object shuffler;
    private long threadSeed;
    private boolean hasSpareGaussian;
    private double spareGaussian;

    void save() throws IllegalAccessException {
        for (int index = 0; index < seeds.length; index++) {
            seeds[index] = SEEDS[index].get();
        }
        shuffler = Generators.SHUFFLER.get(null);
        threadSeed = Generators.THREAD_SEED.getLong(Thread.currentThread());
        hasSpareGaussian = Generators.HAS_SPARE_GAUSSIAN.getBoolean(OF_THE_THREAD);
        spareGaussian = SPARE_GAUSSIAN.getDouble(OF_THE_THREAD);
    }

    void restore() throws IllegalAccessException {
        for (int index = 0; index < seeds.length; index++) {
            SEEDS[index].lazySet(seeds[index]);
        }
        Generators.SHUFFLER.set(null, shuffler);
        Generators.THREAD_SEED.setLong(Thread.currentThread(), threadSeed);
        Generators.HAS_SPARE_GAUSSIAN.setBoolean(OF_THE_THREAD, hasSpareGaussian);
        SPARE_GAUSSIAN.setDouble(OF_THE_THREAD, spareGaussian);
    }

    private static AtomicLong[] seeds() {
        Field seed = Surroundings.field(Random.class, "seed");
        try {
            return new AtomicLong[] {
                (AtomicLong) seed.get(Generators.generatorOf("java.lang.Math")),
                (AtomicLong) seed.get(Generators.generatorOf("java.lang.StrictMath")),
                (AtomicLong) Generators.SPLITTER.get(null),
                // Each `new Random()` takes its seed from this.
                (AtomicLong) Surroundings.field(Random.class, "seedUniquifier").get(null),
            };
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException("this JDK has other generators", missing);
        }
    }
}
