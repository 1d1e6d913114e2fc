/* Exponential variates by the ziggurat method: the density is covered by 256 layers of equal area,
 * and 98% of draws fall in a part of a layer that needs no test against the curve. */
#include "base/compiler.h"
#include "throng/draws.h"

#include <float.h>
#include <math.h>

enum { LAYERS = 256 };

/* Layer i is width[i] wide, and lies under the curve up to width[i + 1]. The widths make
 * width[i] * (exp(-width[i + 1]) - exp(-width[i])) the same for all. Layer 0 is the base: its part
 * past width[1] stands for the whole tail. */
/* clang-format off */
#define WIDTHS(each) \
    each(8.69711747013105) each(7.69711747013105) each(6.941033629377213) \
    each(6.47837849383257) each(6.144164665772473) each(5.8821443157954) \
    each(5.666410167454034) each(5.4828906275260625) each(5.323090505754399) \
    each(5.181487281301501) each(5.054288489981305) each(4.938777085901251) \
    each(4.832939741025113) each(4.735242996601741) each(4.644491885420085) \
    each(4.559737061707351) each(4.480211746528422) each(4.405287693473573) \
    each(4.334443680317273) each(4.267242480277366) each(4.203313713735184) \
    each(4.1423408656640515) each(4.084051310408298) each(4.028208544647937) \
    each(3.9746060666737884) each(3.9230625001354897) each(3.873417670399509) \
    each(3.8255294185223367) each(3.779270992411668) each(3.7345288940397974) \
    each(3.691201090237419) each(3.6491955157608538) each(3.6084288131289095) \
    each(3.5688252656483375) each(3.530315889129344) each(3.49283765477406) \
    each(3.4563328211327606) each(3.4207483572511204) each(3.386035442460302) \
    each(3.35214903090011) each(3.319047470970749) each(3.286692171599069) \
    each(3.2550473085704503) each(3.2240795652862646) each(3.1937579032122407) \
    each(3.1640533580259733) each(3.134938858084441) each(3.1063890623398245) \
    each(3.0783802152540907) each(3.0508900166154556) each(3.0238975044556766) \
    each(2.9973829495161306) each(2.9713277599210897) each(2.9457143948950457) \
    each(2.920526286512741) each(2.895747768600142) each(2.8713640120155364) \
    each(2.847360965635189) each(2.8237253024500353) each(2.8004443702507382) \
    each(2.777506146439757) each(2.7548991965623455) each(2.732612636194701) \
    each(2.710636095867929) each(2.688959688741804) each(2.667573980773267) \
    each(2.6464699631518096) each(2.6256390267977885) each(2.6050729387408356) \
    each(2.5847638202141408) each(2.5647041263169053) each(2.54488662711187) \
    each(2.525304390037828) each(2.505950763528594) each(2.48681936174021) \
    each(2.467904050297365) each(2.4491989329782498) each(2.4306983392644197) \
    each(2.4123968126888706) each(2.3942890999214583) each(2.376370140536141) \
    each(2.3586350574093373) each(2.341079147703035) each(2.3236978743901964) \
    each(2.30648685828358) each(2.2894418705322694) each(2.272558825553155) \
    each(2.255833774367219) each(2.2392628983129086) each(2.2228425031110364) \
    each(2.2065690132576634) each(2.19043896672322) each(2.1744490099377747) \
    each(2.1585958930438855) each(2.1428764653998416) each(2.127287671317368) \
    each(2.1118265460190417) each(2.0964902118017146) each(2.0812758743932247) \
    each(2.0661808194905755) each(2.051202409468585) each(2.0363380802487696) \
    each(2.021585338318926) each(2.006941757894518) each(1.9924049782135764) \
    each(1.9779727009573602) each(1.963642687789548) each(1.9494127580071845) \
    each(1.9352807862970511) each(1.9212447005915276) each(1.907302480018387) \
    each(1.8934521529393078) each(1.8796917950722107) each(1.8660195276928275) \
    each(1.852433515911175) each(1.8389319670188793) each(1.8255131289035191) \
    each(1.8121752885263902) each(1.7989167704602904) each(1.7857359354841253) \
    each(1.772631179231305) each(1.7596009308890743) each(1.746643651946074) \
    each(1.7337578349855711) each(1.720942002521935) each(1.7081947058780576) \
    each(1.6955145241015377) each(1.6829000629175537) each(1.670349953716452) \
    each(1.6578628525741725) each(1.6454374393037234) each(1.6330724165359911) \
    each(1.6207665088282577) each(1.6085184617988582) each(1.5963270412864832) \
    each(1.5841910325326887) each(1.5721092393862295) each(1.5600804835278879) \
    each(1.5481036037145133) each(1.5361774550410319) each(1.524300908219226) \
    each(1.5124728488721169) each(1.5006921768428165) each(1.4889578055167456) \
    each(1.4772686611561334) each(1.4656236822457451) each(1.4540218188487932) \
    each(1.4424620319720123) each(1.4309432929388795) each(1.4194645827699828) \
    each(1.4080248915695353) each(1.3966232179170417) each(1.3852585682631218) \
    each(1.3739299563284901) each(1.3626364025050866) each(1.351376933258335) \
    each(1.3401505805295046) each(1.3289563811371163) each(1.3177933761763245) \
    each(1.306660610415174) each(1.2955571316866008) each(1.2844819902750126) \
    each(1.2734342382962411) each(1.2624129290696153) each(1.2514171164808525) \
    each(1.2404458543344064) each(1.229498195693849) each(1.2185731922087903) \
    each(1.2076698934267613) each(1.196787346088403) each(1.1859245934042024) \
    each(1.1750806743109117) each(1.1642546227056791) each(1.1534454666557747) \
    each(1.1426522275816728) each(1.1318739194110787) each(1.1211095477013306) \
    each(1.1103581087274115) each(1.0996185885325978) each(1.0888899619385473) \
    each(1.0781711915113728) each(1.067461226479968) each(1.0567590016025519) \
    each(1.0460634359770447) each(1.035373431790529) each(1.0246878730026179) \
    each(1.0140056239570971) each(1.0033255279156974) each(0.9926464055072765) \
    each(0.9819670530850632) each(0.9712862409839039) each(0.9606027116686671) \
    each(0.9499151777640766) each(0.939222319955263) each(0.9285227847472112) \
    each(0.917815182070045) each(0.907098082715691) each(0.8963700155898907) \
    each(0.8856294647617523) each(0.8748748662910258) each(0.8641046048110052) \
    each(0.853317009842374) each(0.8425103518103693) each(0.8316828377342739) \
    each(0.8208326065544125) each(0.8099577240574191) each(0.7990561773554878) \
    each(0.7881258688694932) each(0.7771646097591305) each(0.7661701127354354) \
    each(0.7551399841819829) each(0.7440717155005088) each(0.7329626735843661) \
    each(0.7218100903087569) each(0.7106110509096557) each(0.6993624811032326) \
    each(0.6880611327737486) each(0.6767035680295234) each(0.6652861413926786) \
    each(0.6538049798476656) each(0.642255960424537) each(0.630634684933491) \
    each(0.6189364513948767) each(0.6071562216203008) each(0.5952885842915036) \
    each(0.5833277127487703) each(0.571267316532589) each(0.5591005855115413) \
    each(0.5468201251633111) each(0.5344178812371662) each(0.5218850515921356) \
    each(0.509211982443655) each(0.4963880455186716) each(0.48340149165346225) \
    each(0.47023927508216945) each(0.45688684093142073) each(0.44332786607355296) \
    each(0.4295439402254113) each(0.415514169600357) each(0.4012146788962784) \
    each(0.38661797794112024) each(0.37169214532991784) each(0.3563997602583944) \
    each(0.3406964810648498) each(0.32452911701691006) each(0.3078329546749329) \
    each(0.29052795549123117) each(0.2725131854784655) each(0.25365836338591286) \
    each(0.23379048305967554) each(0.21267151063096745) each(0.18995868962243279) \
    each(0.1651276225641883) each(0.1373049809400138) each(0.10483850756582018) \
    each(0.06385216381500348) each(0.0)
/* clang-format on */
#define WHOLE(width) (width),
#define IN_STEPS(width) (0x1p-53 * (width)),
static const double width[LAYERS + 1] = {WIDTHS(WHOLE)};
/* Between two of the places that 53 random bits can name in a layer. */
static const double step[LAYERS + 1] = {WIDTHS(IN_STEPS)};

/* Whether a random height at x, in the layer's overhang, is under the curve. Two bounds on expm1
 * settle nearly all cases. */
static bool is_under_curve(throng_stream *stream, uint64_t layer, double x)
{
    const double overhang = width[layer] - width[layer + 1];
    const double inward = width[layer] - x;
    const double height = throng_draw_unit(stream);
    if (inward <= height * overhang)
        return false;
    return inward > height * overhang * (1 + overhang) || expm1(inward) > height * expm1(overhang);
}

static inline double draw_in_layer(throng_stream *stream, uint64_t *layer)
{
    const uint64_t bits = throng_draw_bits(stream);
    *layer = bits % LAYERS;
    return (double)(int64_t)(bits >> 11) * step[*layer];
}

/* The tail is the whole distribution again, shifted. */
static OUT_OF_LINE double draw_at_edge(throng_stream *stream, uint64_t layer, double x)
{
    double shift = 0;
    while (x >= width[layer + 1] && (layer == 0 || !is_under_curve(stream, layer, x))) {
        shift += layer == 0 ? width[1] : 0;
        x = draw_in_layer(stream, &layer);
    }
    return shift + x;
}

HOT double throng_draw_exponential(throng_stream *stream)
{
    uint64_t layer = 0;
    const double x = draw_in_layer(stream, &layer);
    if (LIKELY(!(x >= width[layer + 1])))
        return x;
    /* Through a copy, so that a caller's loop can keep its stream in a register. */
    throng_stream copy = *stream;
    const double edge = draw_at_edge(&copy, layer, x);
    *stream = copy;
    return edge;
}

static OUT_OF_LINE double scale_edge(throng_stream *stream, uint64_t layer, double x, double mean)
{
    return mean * draw_at_edge(stream, layer, x);
}

/* Users' processes call this at every turn, so it saves no register. */
double throng_exponential(throng_stream *stream, double mean)
{
    if (UNLIKELY(!(mean >= 0 && mean <= DBL_MAX)))
        return NAN;
    uint64_t layer = 0;
    const double x = draw_in_layer(stream, &layer);
    return LIKELY(!(x >= width[layer + 1])) ? mean * x : scale_edge(stream, layer, x, mean);
}
