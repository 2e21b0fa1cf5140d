package media

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
)

// The allow lists. Nothing on them runs code, and only href, src and CSS's url() can name another resource.
var (
	svgElements = names(`svg g defs symbol use switch a view title desc style image foreignObject
		path rect circle ellipse line polyline polygon text tspan textPath
		linearGradient radialGradient stop pattern clipPath mask marker animate animateMotion animateTransform mpath set
		filter feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
		feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode
		feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence`)

	htmlElements = names(`html head body title meta style header footer main nav section article aside address hgroup search
		h1 h2 h3 h4 h5 h6 div p span a br wbr hr pre blockquote figure figcaption img picture canvas details summary dialog
		b i u s em strong small big sub sup mark del ins strike tt code kbd samp var q cite abbr dfn time data bdi bdo
		ruby rp rt center font marquee ul ol li menu dl dt dd table caption colgroup col thead tbody tfoot tr th td
		form fieldset legend label button input select optgroup option textarea output progress meter`)

	mathElements = names(`math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom msub msup msubsup
		munder mover munderover mmultiscripts mprescripts mtable mtr mtd semantics`)

	// textAttributes hold prose, which is not read as CSS.
	textAttributes = names(`alt title label value placeholder aria-label aria-description`)

	attributes = names(`id class style lang dir role hidden tabindex aria-hidden aria-labelledby aria-describedby aria-current
		aria-expanded aria-selected aria-pressed aria-checked xml:space xml:lang media type name content
		align valign bgcolor border cellpadding cellspacing colspan rowspan span scope nowrap face size text start reversed
		open datetime for checked selected disabled readonly required multiple rows cols step low high optimum
		behavior scrollamount popover popovertarget mathvariant displaystyle stretchy linethickness accent

		version viewBox preserveAspectRatio x y z width height x1 y1 x2 y2 cx cy r rx ry fx fy fr dx dy d points pathLength
		transform transform-origin rotate offset requiredExtensions requiredFeatures systemLanguage
		gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform clipPathUnits
		maskUnits maskContentUnits markerUnits markerWidth markerHeight refX refY orient
		textLength lengthAdjust startOffset method spacing side

		alignment-baseline baseline-shift clip clip-path clip-rule color color-interpolation color-interpolation-filters
		color-rendering direction display dominant-baseline fill fill-opacity fill-rule filter flood-color flood-opacity
		font-family font-size font-size-adjust font-stretch font-style font-variant font-weight image-rendering letter-spacing
		lighting-color marker-end marker-mid marker-start mask mask-type opacity overflow paint-order pointer-events
		shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
		stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-rendering unicode-bidi vector-effect
		visibility white-space word-spacing writing-mode

		filterUnits primitiveUnits in in2 result mode operator k1 k2 k3 k4 stdDeviation edgeMode radius scale
		xChannelSelector yChannelSelector baseFrequency numOctaves seed stitchTiles tableValues slope intercept amplitude
		exponent order kernelMatrix kernelUnitLength divisor bias targetX targetY preserveAlpha surfaceScale diffuseConstant
		specularConstant specularExponent azimuth elevation pointsAtX pointsAtY pointsAtZ limitingConeAngle

		attributeName attributeType begin dur end min max restart repeatCount repeatDur calcMode values keyTimes keySplines
		keyPoints from to by additive accumulate path`)

	cssRules = names(`media supports container layer scope property keyframes -webkit-keyframes font-face counter-style
		starting-style page`)

	// image-set is not here, since it loads what a plain string names.
	cssFunctions = names(`var env attr calc min max clamp round mod rem abs sign sin cos tan asin acos atan atan2 pow sqrt
		hypot log exp rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark
		linear-gradient radial-gradient conic-gradient repeating-linear-gradient repeating-radial-gradient
		repeating-conic-gradient -webkit-linear-gradient -webkit-radial-gradient
		matrix matrix3d translate translateX translateY translateZ translate3d scale scaleX scaleY scaleZ scale3d
		rotate rotateX rotateY rotateZ rotate3d skew skewX skewY perspective cubic-bezier steps linear scroll view
		blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia
		circle ellipse inset polygon path rect xywh ray shape repeat minmax fit-content counter counters
		format local tech selector style anchor anchor-size sibling-index sibling-count
		not is where has lang dir nth-child nth-last-child nth-of-type nth-last-of-type`)
)

// names maps each word, in lower case, to its spelling. HTML ignores case, but XML does not.
func names(words string) map[string]string {
	spelling := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		spelling[strings.ToLower(word)] = word
	}
	return spelling
}

// What a reference may name: a part of the same file, or a picture or font written out in place. A browser runs
// and loads nothing for an SVG that is used as a picture.
const (
	fragment  = `#`
	dataImage = `data:image/(png|jpeg|jpg|gif|webp|avif|svg\+xml)[;,]`
	dataFont  = `data:(font/|application/(x-)?font-)[\w-]+[;,]`
)

func startsWith(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` + strings.Join(patterns, "|") + `)`)
}

// policy decides which elements and attributes reach a viewer.
var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	for _, elements := range []map[string]string{svgElements, htmlElements, mathElements} {
		for name := range elements {
			p.AllowNoAttrs().OnElements(name)
		}
	}
	for _, list := range []map[string]string{attributes, textAttributes} {
		for name := range list {
			p.AllowAttrs(name).Globally()
		}
	}
	// A custom element does nothing without a script, but may be styled.
	p.AllowNoAttrs().OnElementsMatching(regexp.MustCompile(`^[a-z][a-z0-9]*-[a-z0-9-]+$`))
	p.AllowDataAttributes()
	p.AllowAttrs("href").Matching(startsWith(fragment)).Globally()
	p.AllowAttrs("href").Matching(startsWith(dataImage)).OnElements("image", "feimage")
	p.AllowAttrs("src").Matching(startsWith(dataImage)).OnElements("img")
	// This is what lets <style> be allowed, whose text cleanCSS has been through. <script> is on no list.
	return p.AllowUnsafe(true)
}()
