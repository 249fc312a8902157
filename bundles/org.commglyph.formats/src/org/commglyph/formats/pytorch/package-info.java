/**
 * PyTorch's profiles and flight-recorder dumps: a folder with a file of either kind for each rank of a training job.
 */
@NonNullByDefault
package org.commglyph.formats.pytorch;

import org.eclipse.jdt.annotation.NonNullByDefault;
