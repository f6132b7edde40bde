package joust;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Seeds the JDK's shared generators, which would start from the clock. The worker's native side
 * sees to {@code new Random()}.
 */
final class Generators {

    static final Field SHUFFLER = Surroundings.field(Collections.class, "r");
    static final Field SPLITTER = Surroundings.field(SplittableRandom.class, "defaultGen");
    static final Field THREAD_SEED = Surroundings.field(Thread.class, "threadLocalRandomSeed");
    static final Field HAS_SPARE_GAUSSIAN = Surroundings.field(
        Random.class,
        "haveNextNextGaussian"
    );

    private Generators() {}

    static void seed(long seed) throws ReflectiveOperationException {
        SplittableRandom seeds = new SplittableRandom(seed);
        generatorOf("java.lang.Math").setSeed(seeds.nextLong());
        generatorOf("java.lang.StrictMath").setSeed(seeds.nextLong());
        SHUFFLER.set(null, new Random(seeds.nextLong()));
        ((AtomicLong) SPLITTER.get(null)).set(seeds.nextLong());
        // Its first use would replace the seed.
        ThreadLocalRandom shared = ThreadLocalRandom.current();
        THREAD_SEED.setLong(Thread.currentThread(), seeds.nextLong());
        // Gaussians are made in pairs, and it has no `setSeed` to forget the second.
        HAS_SPARE_GAUSSIAN.setBoolean(shared, false);
    }

    static Random generatorOf(String owner) throws ReflectiveOperationException {
        Class<?> holder = Class.forName(owner + "$RandomNumberGeneratorHolder");
        return (Random) Surroundings.field(holder, "randomNumberGenerator").get(null);
    }
}
