/** OTF2 archives, decoded without libotf2. */
@NonNullByDefault
package org.commglyph.formats.otf2;

import org.eclipse.jdt.annotation.NonNullByDefault;
