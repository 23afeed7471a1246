-- CreateEnum
CREATE TYPE "Health" AS ENUM ('ok', 'failing', 'gone', 'blocked');

-- CreateEnum
CREATE TYPE "Bump" AS ENUM ('major', 'minor', 'patch');

-- CreateEnum
CREATE TYPE "EventKind" AS ENUM ('released', 'tagged', 'promoted', 'rebuilt', 'moved', 'gone', 'blocked', 'failing', 'tagsAhead');

-- CreateEnum
CREATE TYPE "SubscriptionStatus" AS ENUM ('pending', 'active', 'ended');

-- CreateEnum
CREATE TYPE "DeliveryKind" AS ENUM ('confirmation', 'sample', 'event');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('queued', 'sealed', 'sent', 'delivered', 'bounced', 'complained', 'failed', 'cancelled');

-- CreateTable
CREATE TABLE "Installation" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "secretFingerprint" TEXT NOT NULL,

    CONSTRAINT "Installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "source" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "upstreamId" TEXT,
    "url" TEXT NOT NULL,
    "description" TEXT,
    "stars" INTEGER,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "hasReleases" BOOLEAN NOT NULL DEFAULT true,
    "latestTag" TEXT,
    "lastReleaseAt" TIMESTAMP(3),
    "tagAhead" TEXT,
    "tagAheadSince" TIMESTAMP(3),
    "health" "Health" NOT NULL DEFAULT 'ok',
    "failingSince" TIMESTAMP(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "followedSince" TIMESTAMP(3),
    "baselined" BOOLEAN NOT NULL DEFAULT false,
    "wantsTags" BOOLEAN NOT NULL DEFAULT false,
    "wantsRebuilds" BOOLEAN NOT NULL DEFAULT false,
    "checkedAt" TIMESTAMP(3),
    "thoroughCheckAt" TIMESTAMP(3),
    "cursor" JSONB,
    "dueAt" TIMESTAMP(3),
    "leaseToken" UUID,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Release" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "tag" TEXT NOT NULL,
    "bare" BOOLEAN NOT NULL DEFAULT false,
    "title" TEXT,
    "notes" TEXT,
    "url" TEXT NOT NULL,
    "flagged" BOOLEAN NOT NULL DEFAULT false,
    "revision" TEXT,
    "stream" TEXT NOT NULL DEFAULT '',
    "prerelease" BOOLEAN NOT NULL DEFAULT false,
    "rolling" BOOLEAN NOT NULL DEFAULT false,
    "backport" BOOLEAN NOT NULL DEFAULT false,
    "bump" "Bump",
    "publishedAt" TIMESTAMP(3),
    "missingSince" TIMESTAMP(3),
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "kind" "EventKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "episode" TEXT NOT NULL DEFAULT '',
    "at" TIMESTAMP(3) NOT NULL,
    "releaseId" INTEGER,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Address" (
    "id" SERIAL NOT NULL,
    "email" TEXT NOT NULL,
    "allowanceFullAt" TIMESTAMP(3) NOT NULL,
    "suppressedAt" TIMESTAMP(3),
    "suppressedFor" TEXT,

    CONSTRAINT "Address_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" SERIAL NOT NULL,
    "channel" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "addressId" INTEGER,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Subscription" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "status" "SubscriptionStatus" NOT NULL,
    "rule" JSONB NOT NULL DEFAULT '{}',
    "confirmedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Subscription_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Confirmation" (
    "tokenHash" BYTEA NOT NULL,
    "subscriptionId" INTEGER NOT NULL,
    "rule" JSONB NOT NULL,
    "browserHash" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "used" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Confirmation_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "UnsubscribeToken" (
    "tokenHash" BYTEA NOT NULL,
    "subscriptionId" INTEGER NOT NULL,

    CONSTRAINT "UnsubscribeToken_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" BIGSERIAL NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "kind" "DeliveryKind" NOT NULL,
    "subscriptionId" INTEGER,
    "eventId" INTEGER,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'queued',
    "urgent" BOOLEAN NOT NULL DEFAULT false,
    "batchLimit" INTEGER,
    "dueAt" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "providerId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "settledAt" TIMESTAMP(3),

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Batch" (
    "id" UUID NOT NULL,
    "channel" TEXT NOT NULL,
    "transport" TEXT NOT NULL,
    "deliveryIds" BIGINT[],
    "payload" BYTEA,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "leaseToken" UUID,

    CONSTRAINT "Batch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MailboxMail" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "mail" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "MailboxMail_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Provider" (
    "id" TEXT NOT NULL,
    "slotMs" INTEGER NOT NULL DEFAULT 0,
    "nextSlotAt" TIMESTAMP(3),
    "quota" INTEGER,
    "quotaLeft" INTEGER,
    "quotaResetAt" TIMESTAMP(3),
    "pausedUntil" TIMESTAMP(3),
    "pauseReason" TEXT,
    "pauses" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Provider_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScanSpend" (
    "providerId" TEXT NOT NULL,
    "slice" TIMESTAMP(3) NOT NULL,
    "points" INTEGER NOT NULL,
    "ms" INTEGER NOT NULL,
    "checks" INTEGER NOT NULL,

    CONSTRAINT "ScanSpend_pkey" PRIMARY KEY ("providerId","slice")
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "fullAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "cursor" JSONB,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "leaseToken" UUID,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Project_source_dueAt_idx" ON "Project"("source", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Project_source_key_key" ON "Project"("source", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Project_source_upstreamId_key" ON "Project"("source", "upstreamId");

-- CreateIndex
CREATE UNIQUE INDEX "Release_projectId_tag_key" ON "Release"("projectId", "tag");

-- CreateIndex
CREATE INDEX "Event_releaseId_idx" ON "Event"("releaseId");

-- CreateIndex
CREATE UNIQUE INDEX "Event_projectId_kind_subject_episode_key" ON "Event"("projectId", "kind", "subject", "episode");

-- CreateIndex
CREATE UNIQUE INDEX "Address_email_key" ON "Address"("email");

-- CreateIndex
CREATE INDEX "Destination_addressId_idx" ON "Destination"("addressId");

-- CreateIndex
CREATE UNIQUE INDEX "Destination_channel_target_key" ON "Destination"("channel", "target");

-- CreateIndex
CREATE INDEX "Subscription_projectId_status_idx" ON "Subscription"("projectId", "status");

-- CreateIndex
CREATE INDEX "Subscription_ruled_idx" ON "Subscription"("projectId") WHERE (rule <> '{}'::jsonb);

-- CreateIndex
CREATE INDEX "Subscription_inactive_idx" ON "Subscription"("id") WHERE (status <> 'active'::"SubscriptionStatus");

-- CreateIndex
CREATE UNIQUE INDEX "Subscription_destinationId_projectId_key" ON "Subscription"("destinationId", "projectId");

-- CreateIndex
CREATE INDEX "Confirmation_subscriptionId_idx" ON "Confirmation"("subscriptionId");

-- CreateIndex
CREATE INDEX "UnsubscribeToken_subscriptionId_idx" ON "UnsubscribeToken"("subscriptionId");

-- CreateIndex
CREATE INDEX "Delivery_subscriptionId_status_idx" ON "Delivery"("subscriptionId", "status");

-- CreateIndex
CREATE INDEX "Delivery_providerId_idx" ON "Delivery"("providerId") WHERE ("providerId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Delivery_channel_urgent_dueAt_idx" ON "Delivery"("channel", "urgent" DESC, "dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_destinationId_key_key" ON "Delivery"("destinationId", "key");

-- CreateIndex
CREATE INDEX "Batch_channel_dueAt_idx" ON "Batch"("channel", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "MailboxMail_key_key" ON "MailboxMail"("key");

-- CreateIndex
CREATE INDEX "Job_dueAt_idx" ON "Job"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Job_kind_key_key" ON "Job"("kind", "key");

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_addressId_fkey" FOREIGN KEY ("addressId") REFERENCES "Address"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Confirmation" ADD CONSTRAINT "Confirmation_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "Subscription"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UnsubscribeToken" ADD CONSTRAINT "UnsubscribeToken_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "Subscription"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;
