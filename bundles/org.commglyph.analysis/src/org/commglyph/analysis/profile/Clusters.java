package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Search;

/** Groups ranks by their exclusive times in the functions that differ most, with k-means++ from a fixed seed. */
public final class Clusters {
    /** @param exemplar the place of the rank nearest to its centre */
    public record Cluster(int exemplar, int size) {}

    private static final int MOST = 5;
    private static final int FEATURES = 16;
    private static final int ROUNDS = 20;

    /** Centres and medians are those of so many ranks, drawn at random if there are more. */
    private static final int SAMPLE = 1 << 14;

    private final Profile profile;
    private final int[] featureOf;
    private final double[] median = new double[FEATURES + 1];
    private final List<double[]> centres = new ArrayList<>();
    private final List<Cluster> clusters = new ArrayList<>();

    /** The profile has a rank. */
    public Clusters(Profile profile) {
        this.profile = profile;
        featureOf = new int[profile.scope().functions().count()];
        Arrays.fill(featureOf, FEATURES);
        int[] varied = profile.functions().stream()
                .map(Profile.Totals::function)
                .sorted(Comparator.comparingLong(
                        id -> profile.spread(id).least() - profile.spread(id).most()))
                .limit(FEATURES)
                .mapToInt(id -> id)
                .toArray();
        IntStream.range(0, varied.length).forEach(feature -> featureOf[varied[feature]] = feature);
        Random random = new Random(1);
        int[] places = profile.peers().toArray();
        List<double[]> sample = IntStream.of(IntArrays.shuffle(places.clone(), random))
                .limit(SAMPLE)
                .mapToObj(this::pointOf)
                .toList();
        Arrays.setAll(median, feature -> {
            double[] values =
                    sample.stream().mapToDouble(point -> point[feature]).toArray();
            Arrays.sort(values);
            return values[values.length / 2];
        });
        seed(sample, random);
        boolean moves = true;
        for (int round = 0; round < ROUNDS && moves; round++) {
            moves = improve(sample);
        }
        assign(places);
    }

    private double[] pointOf(int place) {
        double[] point = new double[FEATURES + 1];
        profile.forEach(place, (function, nanos) -> point[featureOf[function]] += nanos);
        return point;
    }

    private static double squaredDistance(double[] one, double[] other) {
        double sum = 0;
        for (int feature = 0; feature < one.length; feature++) {
            sum += (one[feature] - other[feature]) * (one[feature] - other[feature]);
        }
        return sum;
    }

    private int nearest(double[] point) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int centre = 0; centre < centres.size(); centre++) {
            double apart = squaredDistance(point, centres.get(centre));
            best = apart < least ? centre : best;
            least = Math.min(least, apart);
        }
        return best;
    }

    /**
     * Draws each further centre with odds by the squared distance to the nearest so far. Equal ranks need no further
     * one.
     */
    private void seed(List<double[]> sample, Random random) {
        centres.add(sample.get(0));
        while (centres.size() < MOST) {
            double[] odds = sample.stream()
                    .mapToDouble(point -> squaredDistance(point, centres.get(nearest(point))))
                    .toArray();
            Arrays.parallelPrefix(odds, Double::sum);
            double drawn = random.nextDouble() * odds[odds.length - 1];
            if (drawn == 0) {
                return;
            }
            centres.add(sample.get(Search.first(0, odds.length - 1, at -> odds[at] > drawn)));
        }
    }

    /** Moves each centre to the mean of its points, and says whether any has moved. */
    private boolean improve(List<double[]> sample) {
        double[][] sums = new double[centres.size()][FEATURES + 1];
        int[] sizes = new int[sums.length];
        for (double[] point : sample) {
            int centre = nearest(point);
            sizes[centre]++;
            for (int feature = 0; feature < point.length; feature++) {
                sums[centre][feature] += point[feature];
            }
        }
        List<double[]> means = IntStream.range(0, sums.length)
                .filter(centre -> sizes[centre] > 0)
                .mapToObj(centre -> DoubleStream.of(sums[centre])
                        .map(sum -> sum / sizes[centre])
                        .toArray())
                .toList();
        boolean hasMoved = !Arrays.deepEquals(means.toArray(), centres.toArray());
        centres.clear();
        centres.addAll(means);
        return hasMoved;
    }

    private void assign(int[] places) {
        int[] sizes = new int[centres.size()];
        int[] exemplars = new int[sizes.length];
        double[] least = new double[sizes.length];
        for (int place : places) {
            double[] point = pointOf(place);
            int centre = nearest(point);
            double apart = squaredDistance(point, centres.get(centre));
            if (sizes[centre]++ == 0 || apart < least[centre]) {
                least[centre] = apart;
                exemplars[centre] = place;
            }
        }
        IntStream.range(0, sizes.length)
                .filter(centre -> sizes[centre] > 0)
                .mapToObj(centre -> new Cluster(exemplars[centre], sizes[centre]))
                .sorted(Comparator.comparingInt(cluster -> -cluster.size))
                .forEach(clusters::add);
    }

    /** The largest first. */
    public List<Cluster> all() {
        return Collections.unmodifiableList(clusters);
    }

    /** A rank's cluster, as its place in {@link #all}. */
    public int of(int place) {
        int centre = nearest(pointOf(place));
        return IntStream.range(0, clusters.size())
                .filter(at -> nearest(pointOf(clusters.get(at).exemplar)) == centre)
                .findFirst()
                .orElseThrow();
    }

    /** How far a rank's times are from the median of each, in nanoseconds. */
    public long distance(int place) {
        return Math.round(Math.sqrt(squaredDistance(pointOf(place), median)));
    }
}
